package workspace

import (
	"fmt"
	"slices"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/discover"
	"mnemolint/cmd/mnemolint/internal/vfs"
)

// FindImportTarget returns the folder to import into, which need not exist yet. With no name and no default folder, it
// is Claude Code's own folder for this project.
func (w *Workspace) FindImportTarget(named string) (Target, error) {
	var paths []string
	if named != "" {
		paths = []string{named}
	}
	// Suppress notices, since they would advise running the import that is already running.
	notice := w.Notice
	w.Notice = func(string) {}
	targets, _ := w.Find(paths)
	w.Notice = notice
	if named == "" && onlyAgents(targets) || len(targets) == 0 {
		target := w.placeFor(named)
		isProject := target.IsRepository() || target.Join(".claude").Exists()
		isFile := target.Exists() && !target.IsDirectory()
		if (isProject || isFile) && !discover.HasMemory(target.Location) {
			return Target{}, fmt.Errorf("%s is not a memory folder; leave out --into for this project's own", named)
		}
		targets = []Target{target}
	}
	if len(targets) > 1 {
		return Target{}, fmt.Errorf("both %s and %s are folders; name one with --into", w.Display(targets[0].Abs()),
			w.Display(targets[1].Abs()))
	}
	return targets[0], nil
}

// placeFor returns the named directory, or Claude Code's own folder for this project if the name is empty. The
// directory need not exist.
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
