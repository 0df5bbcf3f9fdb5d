package workspace

import (
	"fmt"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/discover"
	"mnemolint/cmd/mnemolint/internal/vfs"
)

// LoadDestination loads the folder that notes are to go into. It need not exist yet: with no
// name, and no folder that a bare run finds, it is Claude Code's own for this project.
func (w *Workspace) LoadDestination(named string) (*Loaded, error) {
	var paths []string
	if named != "" {
		paths = []string{named}
	}
	// The advice to import is of no use to one who is doing so.
	notice := w.Notice
	w.Notice = func(string) {}
	targets, _ := w.Find(paths)
	w.Notice = notice
	if named == "" && onlyAgents(targets) || len(targets) == 0 {
		target := w.placeFor(named)
		isProject := target.IsRepository() || target.Join(".claude").Exists()
		if isFile := target.Exists() && !target.IsDirectory(); (isProject || isFile) && !discover.HasMemory(target.Location) {
			return nil, fmt.Errorf("%s is no memory folder; leave out --into for this project's own", named)
		}
		if targets = []Target{target}; w.TakesTurns {
			w.lockAll(targets)
		}
	}
	if len(targets) > 1 {
		return nil, fmt.Errorf("both %s and %s are folders; name one with --into", w.Display(targets[0].Abs()), w.Display(targets[1].Abs()))
	}
	return w.Load(targets[0])
}

// placeFor returns the directory of a name, or else where Claude Code keeps this project's memory, whatever is there.
func (w *Workspace) placeFor(named string) Target {
	if named != "" {
		return Target{Location: vfs.Disk(w.Abs(claude.ExpandHome(named)))}
	}
	project := claude.CurrentProject(w.Dir)
	places, _ := project.OwnFolders()
	return Target{Location: vfs.Disk(append(places, project.SharedFolder())[0]), Project: project.Root}
}

// FindAccepted is Find, but it also takes a folder that has been emptied or removed since it was accepted.
func (w *Workspace) FindAccepted(paths []string) ([]Target, error) {
	targets, err := w.Find(paths)
	if gone := w.placeFor(strings.Join(paths, "")); err != nil && w.Journal(gone).HasAccepted() {
		return []Target{gone}, nil
	}
	return targets, err
}
