package changes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

// checkPaths holds the changes against what only the disk knows.
func checkPaths(folder *workspace.Loaded, changes []edit.Change) error {
	deleted := map[string]string{}
	for _, change := range changes {
		if change.Deleted {
			deleted[folder.Join(change.Path).Abs()] = change.Path
		}
	}
	for _, change := range changes {
		onlyChangesCase := false
		for gone, name := range deleted {
			onlyChangesCase = onlyChangesCase || store.SameButForCase(name, change.Path) && isSameFile(gone, folder.Join(change.Path).Abs())
		}
		if err := checkPath(folder, change, onlyChangesCase); err != nil {
			return err
		}
	}
	if len(deleted) == 0 {
		return nil
	}
	return checkNoLinkIsStranded(folder, slices.Collect(maps.Values(deleted)))
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Lstat(a)
	second, secondErr := os.Lstat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// checkPath refuses a write that would leave the folder, or harm a file that the folder does not show.
func checkPath(folder *workspace.Loaded, change edit.Change, onlyChangesCase bool) error {
	info, err := os.Lstat(folder.Join(change.Path).Abs())
	switch {
	case change.Created && !errors.Is(err, fs.ErrNotExist) && !onlyChangesCase:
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

func checkNoLinkIsStranded(folder *workspace.Loaded, deleted []string) error {
	root := folder.RealPath(".")
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		// What cannot be listed has a finding of its own.
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		if err == nil && entry.Type()&fs.ModeSymlink != 0 {
			link, _ := vfs.Within(root, name)
			if target, _ := vfs.Within(root, vfs.Resolve(name)); slices.Contains(deleted, target) {
				return fmt.Errorf("%s is a symbolic link to %s, and would lead nowhere; remove it or point it elsewhere first", link, target)
			}
		}
		return nil
	})
}
