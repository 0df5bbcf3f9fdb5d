package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"mnemolint/cmd/mnemolint/internal/atomicfile"
	"mnemolint/cmd/mnemolint/internal/history"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// Loaded is a loaded folder with all that is needed to check it.
type Loaded struct {
	Target
	// Path is how the folder is shown.
	Path   string
	Config Config
	Model  *memory.Folder
	Linter lint.Linter
	// Witness knows the folder's past, and its project's.
	Witness history.Witness

	// namedConfig is the config that the user named, which the commands suggested must name too.
	namedConfig string
	earlier     *earlier
}

// Load reads a folder and its config.
func (w *Workspace) Load(target Target) (*Loaded, error) {
	config, err := w.configFor(target)
	if err != nil {
		return nil, err
	}
	folder := &Loaded{Target: target, Path: w.Display(target.Abs()), Config: config, namedConfig: w.ConfigFile}
	folder.Witness = w.witnessFor(folder)
	folder.Linter = lint.Linter{Rules: w.Rules, Config: config.Config, Writable: folder.writable, Repository: w.surroundingsOf(folder)}
	w.noticeInterrupted(folder)
	folder.Model, err = folder.loadAt(target.Location)
	return folder, cmp.Or(w.Git.Err(), err)
}

// loadAt reads the folder as it is at another location, such as an old revision.
func (f *Loaded) loadAt(location vfs.Location) (*memory.Folder, error) {
	options := memory.Options{Exclude: f.Config.Excludes}
	if project, inView := vfs.Within(location.Root, f.Project); f.Project != "" && inView {
		options.Repository = project
	} else if top, found := location.Repository(); found {
		options.Repository = top.Name
	} else if top, found := location.Physical().Repository(); found && top.Root == location.Root {
		options.Repository = top.Name
	}
	model, err := memory.Load(location.FS, location.Name, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return model, nil
}

// Show returns how the file at a path in the folder is shown.
func (f *Loaded) Show(file string) string { return path.Join(f.Path, file) }

// InRepository returns the folder's path from the top of its repository, if it is in one.
func (f *Loaded) InRepository() (string, bool) {
	for _, location := range []vfs.Location{f.Physical(), f.Location} {
		if top, found := location.Repository(); found {
			return vfs.Within(top.Abs(), location.Abs())
		}
	}
	return "", false
}

// RealPath returns the file on disk that a write to a path in the folder must replace.
func (f *Loaded) RealPath(file string) string { return vfs.Resolve(f.Join(file).Abs()) }

// writable keeps fixes inside the folder, and off files that the view does not show.
func (f *Loaded) writable(file string) error {
	info, err := os.Lstat(f.Join(file).Abs())
	switch {
	case err != nil:
		return nil
	case info.IsDir():
		return errors.New(file + " is a directory")
	case f.Git != "" && !f.Join(file).Exists():
		return errors.New(file + " exists, but git does not track it")
	case info.Mode().IsRegular() && atomicfile.HasOtherNames(info):
		return errors.New(file + " has a hard link, which would keep the old text")
	case info.Mode()&os.ModeSymlink == 0:
		return nil
	}
	target, inside := vfs.Within(vfs.Resolve(f.Abs()), f.RealPath(file))
	if !inside {
		return errors.New(file + " is a link to a file outside the folder")
	}
	// The target is checked under its own name, and two sets of edits must not meet in it.
	if name := filepath.Base(target); (memory.IsNoteName(name) || name == memory.IndexName) && !strings.Contains("/"+target, "/.") {
		return errors.New(file + " is a link to " + target)
	}
	return nil
}
