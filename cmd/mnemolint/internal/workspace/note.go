package workspace

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint/memory"
)

// FindAroundNote returns the folders in which to look for a note: the one around it if wanted is a path,
// and otherwise those of a run with no PATH.
func (w *Workspace) FindAroundNote(wanted string) ([]Target, error) {
	var paths []string
	for _, name := range []string{wanted, wanted + ".md"} {
		info, err := os.Lstat(w.Abs(name))
		if err == nil && !info.IsDir() && paths == nil && strings.EqualFold(filepath.Ext(name), ".md") {
			paths = []string{name}
		}
	}
	dir := filepath.Dir(wanted)
	if paths == nil && dir != "." && vfs.Disk(w.Abs(dir)).Exists() {
		paths = []string{dir}
	}
	return w.Find(paths)
}

// FolderOfNote loads the one folder among targets that has the note which the user means.
func (w *Workspace) FolderOfNote(targets []Target, wanted string) (*Loaded, *memory.File, error) {
	var holders []*Loaded
	var note *memory.File
	var missing error
	for _, target := range targets {
		folder, err := w.Load(target)
		if err != nil {
			return nil, nil, err
		}
		if found, err := w.NoteIn(folder, wanted); err == nil {
			holders = append(holders, folder)
			note = found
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
	return nil, nil, fmt.Errorf("both %s and %s have a note %q; give its path", holders[0].Path,
		holders[1].Path, wanted)
}

// Destination converts the NEW of "mv NOTE NEW" from a path relative to the working directory to
// one relative to the folder.
func (w *Workspace) Destination(folder *Loaded, given string) (string, error) {
	info, err := os.Stat(w.Abs(given))
	isDirectory := strings.HasSuffix(filepath.ToSlash(given), "/") || err == nil && info.IsDir()
	if given == "" || !isDirectory && !strings.Contains(filepath.ToSlash(given), "/") {
		return given, nil
	}
	to, inside := folder.Inner(w.Abs(given))
	switch {
	case !inside && filepath.IsLocal(given):
		return "", fmt.Errorf("%s leaves the folder %s; did you mean %s?", given, folder.Path,
			folder.Show(filepath.ToSlash(given)))
	case !inside:
		return "", fmt.Errorf("%s leaves the folder %s", given, folder.Path)
	case isDirectory:
		return to + "/", nil
	}
	return "./" + to, nil
}

// NoteIn returns the note that the user means by a path, a stem or a name.
func (w *Workspace) NoteIn(folder *Loaded, wanted string) (*memory.File, error) {
	inner, inside := folder.Inner(w.Abs(wanted))
	if inside && cmp.Or(folder.Model.At(inner), folder.Model.At(inner+".md")) != nil {
		return folder.Model.Note(inner)
	}
	note, err := folder.Model.Note(filepath.ToSlash(wanted))
	if err != nil && !inside && vfs.Disk(w.Abs(wanted)).Exists() {
		return nil, fmt.Errorf("%s is not in the folder %s", wanted, folder.Path)
	}
	return note, err
}

// Inner converts an absolute path to a path relative to the folder. It reports false if the path is outside.
func (f *Loaded) Inner(abs string) (string, bool) {
	inner, inside := vfs.Within(f.Abs(), abs)
	if inside {
		return inner, true
	}
	return vfs.Within(vfs.Resolve(f.Abs()), filepath.Join(vfs.Resolve(filepath.Dir(abs)), filepath.Base(abs)))
}
