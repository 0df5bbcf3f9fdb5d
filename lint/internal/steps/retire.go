package steps

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/plan"
)

// Retire moves notes into the archive and takes their entries out. Where a step names a successor, the retired note
// says so, and links in Related lists lead to the successor. The steps must not depend on each other.
func (builder *Builder) Retire(steps ...plan.Retire) error {
	if len(steps) == 0 {
		return nil
	}
	paths, successors, err := builder.resolveRetirements(steps)
	if err != nil {
		return err
	}
	newPaths := builder.placesInArchive(paths)
	for _, path := range paths {
		line := fmt.Sprintf("Retired %s to %s", path, cmp.Or(newPaths[path], path))
		if successors[path] != "" {
			line += ", replaced by " + successors[path]
		}
		builder.Say(line + ".")
	}
	stumps, err := builder.TakeOutOfIndex(paths...)
	if err != nil {
		return err
	}
	if stumps != nil {
		builder.Say("An entry that has other text was kept: " + strings.Join(stumps, ", "))
	}
	err = builder.supersede(paths, successors)
	if err != nil || len(newPaths) == 0 {
		return err
	}
	live := slices.DeleteFunc(paths, func(path string) bool { return newPaths[path] == "" })
	return builder.moveAll(builder.notesAt(live), newPaths, func(string) {})
}

// resolveRetirements returns the path of each step's note, and a map from those paths to the paths of their successors.
func (builder *Builder) resolveRetirements(
	steps []plan.Retire,
) (paths []string, successors map[string]string, err error) {
	successors = map[string]string{}
	for _, step := range steps {
		note, err := builder.Folder.Note(step.Note)
		if err != nil {
			return nil, nil, err
		}
		paths = append(paths, note.Path)
		if step.By == "" {
			continue
		}
		other, err := builder.Folder.Note(step.By)
		if err != nil {
			return nil, nil, err
		}
		if note == other || other.Retired() {
			const problem = "%s cannot take the place of %s: name a different note that is not retired"
			return nil, nil, fmt.Errorf(problem, other.Path, note.Path)
		}
		successors[note.Path] = other.Path
	}
	return paths, successors, nil
}

// placesInArchive gives each live note a free path in the folder's archive, or in a new one.
func (builder *Builder) placesInArchive(paths []string) map[string]string {
	dirs := []string{"archive", "Archive", "archived", "Archived", "ARCHIVE"}
	dir := dirs[max(0, slices.IndexFunc(dirs, builder.Folder.HasDirectory))]
	newPaths := map[string]string{}
	isTaken := map[string]bool{}
	for _, note := range builder.notesAt(paths) {
		if note.Retired() {
			continue
		}
		to := path.Join(dir, path.Base(note.Path))
		for n := 2; builder.Folder.At(to) != nil || isTaken[to]; n++ {
			to = fmt.Sprintf("%s/%s-%d.md", dir, note.Stem(), n)
		}
		newPaths[note.Path], isTaken[to] = to, true
	}
	return newPaths
}
