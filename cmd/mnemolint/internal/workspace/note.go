package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// FolderOfNote loads the folder of the note that the user means: the one
// around it if it is a path, and else the one among a bare run's that has it.
func (w *Workspace) FolderOfNote(wanted string) (*Loaded, *memory.File, error) {
	var paths []string
	for _, name := range []string{wanted, wanted + ".md"} {
		if info, err := os.Lstat(w.Abs(name)); err == nil && !info.IsDir() && paths == nil && strings.EqualFold(filepath.Ext(name), ".md") {
			paths, wanted = []string{name}, name
		}
	}
	if dir := filepath.Dir(wanted); paths == nil && dir != "." && vfs.Disk(w.Abs(dir)).Exists() {
		paths = []string{dir}
	}
	targets, err := w.Find(paths)
	if err != nil {
		return nil, nil, err
	}
	var holders []*Loaded
	var note *memory.File
	var missing error
	for _, target := range targets {
		folder, err := w.Load(target)
		if err != nil {
			return nil, nil, err
		}
		if found, err := w.NoteIn(folder, wanted); err == nil {
			holders, note = append(holders, folder), found
		} else {
			missing = cmp.Or(missing, err)
		}
	}
	switch len(holders) {
	case 0:
		return nil, nil, missing
	case 1:
		return holders[0], note, nil
	}
	return nil, nil, fmt.Errorf("both %s and %s have a note %q; give its path", holders[0].Path, holders[1].Path, wanted)
}

// Destination returns the path in the folder that the NEW of "mv NOTE NEW" means.
func (w *Workspace) Destination(folder *Loaded, note *memory.File, given string) (string, error) {
	info, err := os.Stat(w.Abs(given))
	isDirectory := strings.HasSuffix(filepath.ToSlash(given), "/") || err == nil && info.IsDir()
	to := path.Join(path.Dir(note.Path), given)
	if given == "" {
		return "", errors.New("the new name is empty")
	}
	if isDirectory || strings.Contains(filepath.ToSlash(given), "/") {
		var inside bool
		if to, inside = folder.Inner(w.Abs(given)); !inside {
			hint := ""
			if filepath.IsLocal(given) {
				hint = fmt.Sprintf("; did you mean %s?", folder.Show(filepath.ToSlash(given)))
			}
			return "", fmt.Errorf("%s leaves the folder %s%s", given, folder.Path, hint)
		}
	}
	if isDirectory {
		return path.Join(to, path.Base(note.Path)), nil
	}
	if extension := strings.ToLower(path.Ext(to)); extension == ".txt" || extension == ".markdown" {
		return "", fmt.Errorf("%s would not be a note; did you mean %s.md?", given, given[:len(given)-len(extension)])
	} else if extension != ".md" {
		to += ".md"
	}
	return to, nil
}

// NoteIn returns the note that the user means by a path, a stem or a name.
func (w *Workspace) NoteIn(folder *Loaded, wanted string) (*memory.File, error) {
	found := folder.Model.Find(filepath.ToSlash(wanted))
	inner, inside := folder.Inner(w.Abs(wanted))
	if atPath := cmp.Or(folder.Model.At(inner), folder.Model.At(inner+".md")); inside && atPath != nil {
		found = []*memory.File{atPath}
	}
	switch {
	case len(found) == 0 && !inside && vfs.Disk(w.Abs(wanted)).Exists():
		return nil, fmt.Errorf("%s is not in the folder %s", wanted, folder.Path)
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
