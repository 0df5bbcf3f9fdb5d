package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/discover"
	"mnemolint/cmd/mnemolint/internal/vfs"
)

// Target is a folder to load.
type Target struct {
	vfs.Location
	// Project is the project that the folder belongs to, if the folder is stored outside it and the project is known.
	Project string
	// namedBy is the config whose "paths" key named this folder.
	namedBy *Config
}

// Find returns the folders that paths select, sorted. Finding none is an error, except in a git view, since a commit
// may contain no memory folder.
func (w *Workspace) Find(paths []string) ([]Target, error) {
	var targets []Target
	var err error
	if len(paths) == 0 {
		targets, err = w.findDefault()
	} else {
		names := make([]string, len(paths))
		for i, name := range paths {
			names[i] = w.Abs(name)
		}
		targets, err = w.findNamed(names, nil)
	}
	return w.Distinct(targets), err
}

// Distinct sorts targets, and removes those that resolve to the same directory as another.
func (w *Workspace) Distinct(targets []Target) []Target {
	seen := map[string]bool{}
	targets = slices.DeleteFunc(targets, func(target Target) bool {
		physical := vfs.Resolve(target.Abs())
		isRepeat := seen[physical]
		seen[physical] = true
		return isRepeat
	})
	slices.SortFunc(targets, func(a, b Target) int { return strings.Compare(w.Display(a.Abs()), w.Display(b.Abs())) })
	return targets
}

func (w *Workspace) findNamed(paths []string, namedBy *Config) ([]Target, error) {
	var targets []Target
	inGit := false
	// Cache the result by directory, since a git hook may pass thousands of files.
	byDirectory := map[string][]vfs.Location{}
	for _, abs := range paths {
		location, err := w.Open(abs)
		if err != nil {
			return nil, err
		}
		info, err := location.Stat()
		if err != nil {
			return nil, w.Explain(location, err)
		}
		folders, known := byDirectory[location.Parent().Abs()]
		if info.IsDir() {
			folders = discover.Named(location, true, w.noticeSkipped)
		} else if !known {
			folders = discover.Named(location, false, w.noticeSkipped)
			byDirectory[location.Parent().Abs()] = folders
		}
		inGit = location.Git != ""
		switch {
		case len(folders) > 0:
		case !info.IsDir():
			w.Notice(w.Display(abs) + " is not in a memory folder; skipped")
		case inGit:
			w.noticeNoneInGit(location)
		default:
			return nil, fmt.Errorf(
				"no memory folder in or beneath %s: nothing there has a MEMORY.md or a note with a valid type",
				w.Display(abs),
			)
		}
		for _, folder := range folders {
			targets = append(targets, Target{Location: folder, namedBy: namedBy})
		}
	}
	if len(targets) == 0 && !inGit {
		return nil, errors.New("no memory folder to check: none of the files named is in one")
	}
	return targets, nil
}

// Configured returns the folders named by the paths of the working directory's config, if it has any.
func (w *Workspace) Configured() ([]Target, bool, error) {
	here, err := w.Open(w.Dir)
	if err != nil {
		return nil, false, err
	}
	config, err := w.configAt(here)
	if config == nil || len(config.Paths) == 0 {
		return nil, false, err
	}
	var paths []string
	for _, name := range config.Paths {
		paths = append(paths, config.Abs(name))
	}
	targets, err := w.findNamed(paths, config)
	if err != nil {
		err = fmt.Errorf("paths in %s: %w", w.Display(config.File), err)
	}
	return targets, true, err
}

func (w *Workspace) noticeSkipped(dir vfs.Location, err error) {
	w.Notice("not searched: " + w.Explain(dir, err).Error())
}

func (w *Workspace) noticeNoneInGit(dir vfs.Location) {
	w.Notice(fmt.Sprintf("no memory folder in or beneath %s among the files that %s sees",
		w.Display(dir.Abs()), dir.Git))
}

// ConfiguredAround returns the folders named directly in the nearest config above dir. It does not search beneath them.
func (w *Workspace) ConfiguredAround(dir vfs.Location) ([]Target, error) {
	config, err := w.configAt(dir)
	if config == nil {
		return nil, err
	}
	var targets []Target
	for _, name := range config.Paths {
		location := vfs.Disk(config.Abs(name))
		if discover.IsNamedFolder(location) {
			targets = append(targets, Target{Location: location, namedBy: config})
		}
	}
	return targets, nil
}
