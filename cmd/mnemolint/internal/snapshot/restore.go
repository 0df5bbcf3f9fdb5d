package snapshot

import (
	"maps"
	"path"
	"slices"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

// Restoration is what it takes to return a folder to its snapshot. All paths are relative to the folder.
type Restoration struct {
	Changes []edit.Change
	// LeftAlone holds the files that differ from the snapshot, but must not be written or removed.
	LeftAlone []string
}

// Restore compares a folder with its snapshot, byte for byte. It writes nothing.
func Restore(folder *workspace.Loaded, snapshot store.Snapshot) Restoration {
	paths := map[string]bool{}
	protected := map[string]bool{}
	for name, file := range snapshot.Files {
		paths[name] = true
		protected[name] = file.Protected
	}
	for _, dir := range foreignDirectories(folder) {
		protected[dir] = true
	}
	// Take the names from the loaded folder, since a case-insensitive disk cannot tell their true letter case.
	present := map[string]*memory.File{}
	for _, file := range folder.Model.Targets() {
		paths[file.Path] = true
		present[file.Path] = file
	}
	var r Restoration
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		old, existed := snapshot.Files[name]
		change := edit.Change{Path: name, After: old.Content, Created: present[name] == nil, Deleted: !existed}
		mustStay := isProtected(name, protected)
		if !change.Created {
			now, err := readFile(folder, name)
			if err != nil {
				now.Content = present[name].Source()
				mustStay = true
			}
			change.Before = now.Content
		}
		isUnchanged := change.Before == change.After && !change.Deleted && (!change.Created || old.Protected)
		switch {
		case isUnchanged:
		case mustStay:
			r.LeftAlone = append(r.LeftAlone, name)
		default:
			r.Changes = append(r.Changes, change)
		}
	}
	return r
}

// isProtected reports whether a path is hidden, or is protected itself or through a directory above it.
func isProtected(name string, protected map[string]bool) bool {
	for dir := name; dir != "."; dir = path.Dir(dir) {
		if protected[dir] {
			return true
		}
	}
	return isHidden(name)
}
