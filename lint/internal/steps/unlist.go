package steps

import (
	"slices"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// TakeOutOfIndex removes the entries of the notes at some paths from the index and the hubs. Words that only an entry
// had go into its note. It returns the places of the entries that cannot be separated from the text around them.
func (builder *Builder) TakeOutOfIndex(paths ...string) (stumps []string, err error) {
	return builder.takeOutExcept("", paths)
}

// takeOutExcept is TakeOutOfIndex, but it leaves the hub at one path alone, and counts that hub's words as kept.
func (builder *Builder) takeOutExcept(hubPath string, paths []string) (stumps []string, err error) {
	var left []string
	// Each round can remove only one of two adjacent links on a line, so repeat until nothing changes.
	for {
		var taken []takenEntry
		taken, stumps = builder.takeOnce(hubPath, builder.notesAt(paths))
		err = builder.Commit()
		if err != nil {
			return nil, err
		}
		left = append(left, listingsOf(taken)...)
		if len(taken) == 0 || len(stumps) == 0 || len(paths) == 1 {
			return slices.Compact(stumps), builder.tendHubs(left...)
		}
	}
}

func (builder *Builder) takeOnce(hubPath string, notes []*memory.File) (taken []takenEntry, stumps []string) {
	for _, file := range builder.referrers(notes...) {
		if file.Kind == memory.Note || file.Path == hubPath {
			continue
		}
		file.references = slices.DeleteFunc(file.references, func(link memory.Link) bool {
			return link.To == file.File
		})
		taken = append(taken, builder.takeEntries(&file, true)...)
		for _, link := range file.references {
			if outline.IsEntry(file.File, link) {
				stumps = append(stumps, builder.placeOf(file.File, link.Start))
			}
		}
	}
	byNote := map[*memory.File][]takenEntry{}
	for _, entry := range taken {
		byNote[entry.link.To] = append(byNote[entry.link.To], entry)
	}
	kept := ""
	if hubPath != "" {
		kept = builder.Folder.At(hubPath).Text + " "
	}
	for _, note := range notes {
		builder.AddAtTop(note, builder.wordsOfEntries(byNote[note], note.Path, kept+note.Text)...)
	}
	return taken, stumps
}

// listingsOf returns the paths of the hubs that some entries were taken from.
func listingsOf(taken []takenEntry) []string {
	var paths []string
	for _, entry := range taken {
		if entry.in.Kind == memory.Hub {
			paths = append(paths, entry.in.Path)
		}
	}
	return paths
}
