package changeset

import (
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// FileChange is the old and new content of one file, secrets included.
type FileChange struct {
	Path          string
	Before, After string
	// Created is set if the file did not exist before, and Deleted if it does not exist after. A
	// rename is one deletion and one creation.
	Created, Deleted bool
}

// Difference returns the files that differ between two states of a folder, sorted by path.
func Difference(before, after *memory.Folder) []FileChange {
	old := make(map[string]*memory.File, len(before.Targets()))
	for _, file := range before.Targets() {
		old[file.Path] = file
	}
	var changes []FileChange
	for _, file := range after.Targets() {
		was := old[file.Path]
		if was == nil {
			changes = append(changes, FileChange{Path: file.Path, After: file.Source(), Created: true})
		} else if was.Source() != file.Source() {
			changes = append(changes, FileChange{Path: file.Path, Before: was.Source(), After: file.Source()})
		}
		delete(old, file.Path)
	}
	for _, was := range old {
		changes = append(changes, FileChange{Path: was.Path, Before: was.Source(), Deleted: true})
	}
	slices.SortFunc(changes, func(a, b FileChange) int { return strings.Compare(a.Path, b.Path) })
	return changes
}
