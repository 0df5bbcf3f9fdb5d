package workspace

import (
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// NoteIn returns the note that the user means by a path, a stem or a name.
func (w *Workspace) NoteIn(folder *Loaded, wanted string) (*memory.File, error) {
	found := folder.Model.Find(filepath.ToSlash(wanted))
	if inner, inside := folder.Inner(w.Abs(wanted)); inside {
		if atPath := folder.Model.Find(inner); len(atPath) == 1 && norm.NFC.String(atPath[0].Path) == norm.NFC.String(inner) {
			found = atPath
		}
	}
	switch {
	case len(found) == 0:
		var stems []string
		for _, note := range folder.Model.Notes {
			stems = append(stems, note.Stem())
		}
		return nil, lint.Unknown("note", strings.TrimSuffix(filepath.Base(wanted), ".md"), stems)
	case len(found) > 1:
		return nil, fmt.Errorf("%q fits %s, among them %s and %s; give the path", wanted, wording.Count(len(found), "note"), folder.Show(found[0].Path), folder.Show(found[1].Path))
	case found[0].Kind == memory.Index:
		return nil, fmt.Errorf("%s is the index, not a note", folder.Show(found[0].Path))
	case found[0].Excluded:
		return nil, fmt.Errorf("%s is excluded by the config", folder.Show(found[0].Path))
	}
	return found[0], nil
}

// Inner returns the path in the folder of an absolute path, if it lies there.
func (f *Loaded) Inner(abs string) (string, bool) {
	if inner, inside := vfs.Within(f.Abs(), abs); inside {
		return inner, true
	}
	return vfs.Within(vfs.Resolve(f.Abs()), filepath.Join(vfs.Resolve(filepath.Dir(abs)), filepath.Base(abs)))
}
