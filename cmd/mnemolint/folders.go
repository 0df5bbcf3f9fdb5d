package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/audit"
	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// loadFolders finds and loads the folders that paths select. It skips a folder that cannot be
// listed or is fully excluded.
func loadFolders(c *console, w *workspace.Workspace, paths []string) ([]*workspace.Loaded, error) {
	targets, err := w.Find(paths)
	if err != nil {
		return nil, err
	}
	return loadTargets(c, w, targets)
}

// lockAndLoadFolders is loadFolders for a command that writes. The locks are held until the workspace is closed.
func lockAndLoadFolders(c *console, w *workspace.Workspace, paths []string) ([]*workspace.Loaded, error) {
	targets, err := w.Find(paths)
	if err != nil {
		return nil, err
	}
	w.LockFolders(targets...)
	return loadTargets(c, w, targets)
}

func loadTargets(c *console, w *workspace.Workspace, targets []workspace.Target) ([]*workspace.Loaded, error) {
	var folders []*workspace.Loaded
	loaded, errs := w.LoadAll(targets)
	for i, folder := range loaded {
		err := errs[i]
		switch {
		case folder == nil, err != nil && w.Git.Err() != nil:
			return nil, err
		case err != nil:
			c.fail(err)
		case len(folder.Model.Files) == 0:
			c.notice(folder.Path + " is skipped: the config excludes all of it")
		default:
			folders = append(folders, folder)
		}
	}
	if len(folders) == 0 && len(targets) > 0 {
		return nil, errors.New("nothing was checked")
	}
	return folders, nil
}

// loadOneFolder loads the folder that paths select, and fails if they select several.
func loadOneFolder(c *console, w *workspace.Workspace, paths []string) (*workspace.Loaded, error) {
	folders, err := loadFolders(c, w, paths)
	if err != nil {
		return nil, err
	}
	return onlyFolder(folders)
}

func onlyFolder(folders []*workspace.Loaded) (*workspace.Loaded, error) {
	var names []string
	for _, folder := range folders {
		names = append(names, folder.Path)
	}
	if len(folders) > 1 {
		return nil, severalFoldersError(names)
	}
	return folders[0], nil
}

func severalFoldersError(names []string) error {
	return fmt.Errorf("this command is for one folder; name one of: %s", strings.Join(names, ", "))
}

// loadOnlyTarget loads a folder that may be empty or gone, and fails if there are several targets.
func loadOnlyTarget(w *workspace.Workspace, targets []workspace.Target, lock bool) (*workspace.Loaded, error) {
	if len(targets) > 1 {
		var names []string
		for _, target := range targets {
			names = append(names, w.Display(target.Abs()))
		}
		return nil, severalFoldersError(names)
	}
	if lock {
		w.LockFolders(targets...)
	}
	return w.Load(targets[0])
}

// withSnapshot narrows several targets to those that have a snapshot, if any does.
func withSnapshot(w *workspace.Workspace, targets []workspace.Target) []workspace.Target {
	having := slices.DeleteFunc(slices.Clone(targets), func(target workspace.Target) bool {
		return !w.Journal(target).HasSnapshot()
	})
	if len(having) == 0 {
		return targets
	}
	return having
}

// findAll returns every folder that Claude Code keeps for this user, and any others given.
func findAll(w *workspace.Workspace, others ...workspace.Target) ([]workspace.Target, error) {
	var targets []workspace.Target
	for _, found := range audit.TakeSurvey(w, func(int, int, string) {}).Folders {
		targets = append(targets, found.Target)
	}
	targets = append(targets, others...)
	if len(targets) == 0 {
		return nil, fmt.Errorf("no memory folder in %s or in the projects that it knows", claude.ConfigDir())
	}
	return w.Distinct(targets), nil
}

// loadEach reports each folder that fails to load, and returns the rest.
func loadEach(c *console, w *workspace.Workspace, targets []workspace.Target) []*workspace.Loaded {
	var folders []*workspace.Loaded
	for _, target := range targets {
		folder, err := w.Load(target)
		if err != nil {
			c.fail(err)
			continue
		}
		folders = append(folders, folder)
	}
	return folders
}

// loadAll loads every folder that Claude Code keeps for this user.
func loadAll(c *console, w *workspace.Workspace) ([]*workspace.Loaded, error) {
	targets, err := findAll(w)
	return loadEach(c, w, targets), err
}
