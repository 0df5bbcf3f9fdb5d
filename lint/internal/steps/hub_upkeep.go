package steps

import (
	"slices"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// tendHubs updates the hubs at some paths after their entries have changed. An emptied hub is removed,
// and a description that mnemolint made from the titles of the entries is made again.
func (builder *Builder) tendHubs(paths ...string) error {
	var emptied []*memory.File
	var rewordings []plan.Set
	for _, hub := range builder.notesAt(slices.Compact(slices.Sorted(slices.Values(paths)))) {
		if hub == nil {
			continue
		}
		if hasOnlyHeadings(hub) {
			emptied = append(emptied, hub)
			continue
		}
		notes := leadingNotes(hub)
		if notes != nil && builder.IsHubDescription(hub.WholeValue("description")) {
			rewordings = append(rewordings, plan.Set{Note: hub.Path, Description: builder.DescribeHub(notes)})
		}
	}
	if len(emptied) > 0 {
		err := builder.Remove(true, emptied...)
		if err != nil {
			return err
		}
	}
	// Removing a hub may have emptied the one that listed it.
	isGone := func(step plan.Set) bool { return builder.Folder.At(step.Note) == nil }
	return builder.reword(slices.DeleteFunc(rewordings, isGone)...)
}

func hasOnlyHeadings(file *memory.File) bool {
	return !slices.ContainsFunc(file.Blocks, func(block memory.Block) bool {
		return block.Kind != memory.Heading && block.Kind != memory.TableHeader
	})
}

// leadingNotes returns the notes whose links start an item of a hub, each once.
func leadingNotes(hub *memory.File) []*memory.File {
	var notes []*memory.File
	seen := map[*memory.File]bool{}
	for _, entry := range hub.Entries {
		if entry.Leads && !seen[entry.To] {
			notes = append(notes, entry.To)
			seen[entry.To] = true
		}
	}
	return notes
}

// DropEmptiedHeadings removes each heading of the index that has nothing under it now, but had in an earlier version.
func (builder *Builder) DropEmptiedHeadings(earlier *memory.File) error {
	wasEmpty := map[string]bool{}
	for _, heading := range outline.EmptyHeadings(earlier) {
		wasEmpty[earlier.Slice(heading.Span)] = true
	}
	index := builder.Folder.Index
	var lines []memory.Span
	for _, heading := range outline.EmptyHeadings(index) {
		if !wasEmpty[index.Slice(heading.Span)] {
			lines = append(lines, outline.HeadingLines(index, heading))
		}
	}
	builder.RemoveLines(index, lines)
	return builder.Commit()
}
