package workspace

import (
	"fmt"
	"slices"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/discover"
	"mnemolint/cmd/mnemolint/internal/vfs"
)

// FindImportTarget returns the folder that notes are to go into. It need not exist yet: with no
// name, and no folder that a bare run finds, it is Claude Code's own for this project.
func (w *Workspace) FindImportTarget(named string) (Target, error) {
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
		isFile := target.Exists() && !target.IsDirectory()
		if (isProject || isFile) && !discover.HasMemory(target.Location) {
			return Target{}, fmt.Errorf("%s is no memory folder; leave out --into for this project's own", named)
		}
		targets = []Target{target}
	}
	if len(targets) > 1 {
		return Target{}, fmt.Errorf("both %s and %s are folders; name one with --into", w.Display(targets[0].Abs()),
			w.Display(targets[1].Abs()))
	}
	return targets[0], nil
}

// placeFor returns the directory of a name, or else where Claude Code keeps this project's memory, whatever is there.
func (w *Workspace) placeFor(named string) Target {
	if named != "" {
		return Target{Location: vfs.Disk(w.Abs(named))}
	}
	project := claude.CurrentProject(w.Dir)
	places, _ := project.OwnFolders()
	return Target{Location: vfs.Disk(append(places, project.SharedFolder())[0]), Project: project.Root}
}

// FindStored is Find, but it also returns a folder that was emptied or removed after it was accepted or snapshotted.
func (w *Workspace) FindStored(paths []string) ([]Target, error) {
	targets, err := w.Find(paths)
	if err == nil && (len(paths) > 0 || !onlyAgents(targets)) {
		return targets, nil
	}
	gone := w.GoneFolders()
	if len(paths) > 0 {
		gone = slices.DeleteFunc([]Target{w.placeFor(paths[0])}, w.isNotStored)
	}
	if len(gone) == 0 {
		return targets, err
	}
	return w.Distinct(append(targets, gone...)), nil
}

// GoneFolders returns the current project's folders that have an accepted copy or a snapshot, but no files left.
func (w *Workspace) GoneFolders() []Target {
	project := claude.CurrentProject(w.Dir)
	own, _ := project.OwnFolders()
	candidates := []Target{{Location: vfs.Disk(project.SharedFolder())}}
	for _, dir := range own {
		candidates = append(candidates, Target{Location: vfs.Disk(dir), Project: project.Root})
	}
	return slices.DeleteFunc(candidates, func(target Target) bool {
		return w.isNotStored(target) || discover.HasMemory(target.Location)
	})
}

func (w *Workspace) isNotStored(target Target) bool {
	journal := w.Journal(target)
	return !journal.HasAccepted() && !journal.HasSnapshot()
}
