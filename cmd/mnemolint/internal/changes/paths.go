package changes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

// checkPaths rejects changes for reasons that are only visible on disk, such as symbolic links and nested folders.
func checkPaths(folder *workspace.Loaded, changes []edit.Change) error {
	isDeleted := map[string]bool{}
	deletedSpelling := map[string]string{}
	for _, change := range changes {
		if change.Deleted {
			isDeleted[change.Path] = true
			deletedSpelling[store.FoldCase(change.Path)] = change.Path
		}
	}
	for _, change := range changes {
		old, found := deletedSpelling[store.FoldCase(change.Path)]
		onlyChangesCase := found && change.Created && isSameFile(folder.Join(old).Abs(), folder.Join(change.Path).Abs())
		err := checkPath(folder, change, onlyChangesCase)
		if err != nil {
			return &pathError{change.Path, err}
		}
	}
	if len(isDeleted) == 0 {
		return nil
	}
	return checkNoLinkIsStranded(folder, isDeleted)
}

// pathError is a refusal to write or delete the file at a path in the folder.
type pathError struct {
	path  string
	cause error
}

func (e *pathError) Error() string { return e.cause.Error() }
func (e *pathError) Unwrap() error { return e.cause }

func isSameFile(a, b string) bool {
	first, firstErr := os.Lstat(a)
	second, secondErr := os.Lstat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// checkPath rejects a write outside the folder, or one that would overwrite a file that the folder does not include.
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

func checkNoLinkIsStranded(folder *workspace.Loaded, isDeleted map[string]bool) error {
	root := folder.RealPath(".")
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		// Errors are ignored, since a directory that cannot be listed has its own finding.
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		if err == nil && entry.Type()&fs.ModeSymlink != 0 {
			link, _ := vfs.Within(root, name)
			target, _ := vfs.Within(root, vfs.Resolve(name))
			if isDeleted[target] {
				const problem = "%s is a symbolic link to %s, and would lead nowhere; remove it or point it " +
					"elsewhere first"
				return &pathError{target, fmt.Errorf(problem, link, target)}
			}
		}
		return nil
	})
}
