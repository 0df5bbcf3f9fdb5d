// Package changes takes steps to the disk: it turns them into writes, makes those, and takes them back.
package changes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Pending is a change of one folder that has passed the gate, and is not written yet.
type Pending struct {
	Folder *workspace.Loaded
	// After is the folder as the writes will leave it.
	After  *memory.Folder
	Writes []store.Write
	// Fixed holds the findings that it fixes. Account says in a few lines what it does.
	Fixed   []lint.Finding
	Account []string

	workspace *workspace.Workspace
}

// Prepare carries out steps in memory, and returns the writes that they take, the baseline's included.
func Prepare(w *workspace.Workspace, folder *workspace.Loaded, steps ...plan.Step) (*Pending, error) {
	result, err := folder.Linter.Apply(folder.Model, steps...)
	if err = cmp.Or(w.Git.Err(), err); err != nil {
		return nil, err
	}
	p := &Pending{Folder: folder, After: result.Folder, Fixed: result.Fixed, Account: result.Account, workspace: w}
	for _, change := range edit.Difference(folder.Model, result.Folder) {
		if err := checkPath(folder, change); err != nil {
			return nil, err
		}
		write := store.Write{Path: folder.RealPath(change.Path), Before: change.Before, After: change.After, Create: change.Created, Delete: change.Deleted}
		if like, err := folder.Join(cmp.Or(result.Origins[change.Path], folder.Model.Index.Path)).Stat(); err == nil {
			write.Mode = like.Mode().Perm()
		}
		p.Writes = append(p.Writes, write)
	}
	return p, p.followInBaseline(result.Moved)
}

// checkPath refuses a write that would leave the folder, or harm a file that the folder does not show.
func checkPath(folder *workspace.Loaded, change edit.Change) error {
	info, err := os.Lstat(folder.Join(change.Path).Abs())
	switch {
	case change.Created && !errors.Is(err, fs.ErrNotExist):
		return cmp.Or(err, errors.New(change.Path+" exists already"))
	case change.Deleted && err == nil && !info.Mode().IsRegular():
		return errors.New(change.Path + " is a link; move or remove the link itself")
	case !change.Created:
		return folder.Writable(change.Path)
	}
	for dir := path.Dir(change.Path); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(folder.Join(dir).Abs()); err == nil && !info.IsDir() {
			return fmt.Errorf("%s leaves the folder: %s is a link", change.Path, dir)
		} else if folder.Join(dir).Join(memory.IndexName).Exists() {
			return fmt.Errorf("%s leaves the folder: %s has an index of its own", change.Path, dir)
		}
	}
	return nil
}
