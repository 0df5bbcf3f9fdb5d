package main

import (
	"errors"
	"fmt"
	"strings"

	"mnemolint/cmd/mnemolint/internal/audit"
	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// loadFolders goes on past a folder that cannot be listed or is wholly excluded.
func loadFolders(c *console, w *workspace.Workspace, paths []string) ([]*workspace.Loaded, error) {
	targets, err := w.Find(paths)
	if err != nil {
		return nil, err
	}
	var folders []*workspace.Loaded
	for _, target := range targets {
		switch folder, err := w.Load(target); {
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

func loadOneFolder(c *console, w *workspace.Workspace, paths []string) (*workspace.Loaded, error) {
	folders, err := loadFolders(c, w, paths)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, folder := range folders {
		names = append(names, folder.Path)
	}
	if len(folders) > 1 {
		return nil, fmt.Errorf("this command is for one folder; name one of: %s", strings.Join(names, ", "))
	}
	return folders[0], nil
}

// loadAll loads every folder that Claude Code keeps for this user, and goes on past those that fail.
func loadAll(c *console, w *workspace.Workspace) (folders []*workspace.Loaded, err error) {
	for _, found := range audit.TakeSurvey(w, func(int, int, string) {}).Folders {
		if folder, err := w.Load(found.Target); err != nil {
			c.fail(err)
		} else {
			folders = append(folders, folder)
		}
	}
	if folders == nil {
		return nil, fmt.Errorf("no memory folder in %s or in the projects that it knows", claude.ConfigDir())
	}
	return folders, nil
}
