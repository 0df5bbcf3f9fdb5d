package memory

import (
	"cmp"
	"path"
	"slices"
)

// hubLines is how many lines that start with a link make any note a hub.
const hubLines = 5

func (f *Folder) findEntries(file *File) {
	if file.Kind != Index && !isHubShaped(file) {
		return
	}
	// A note named as a second index lists like the index, in any line.
	anywhere := file.Kind == Index || isHubName(path.Base(file.Path))
	file.Entries = []Link{}
	for _, link := range slices.Concat(file.Links, f.Citations(file)) {
		if link.Note() != nil && link.To != file && link.Form != TitleCitation && (anywhere || link.InList) {
			file.Entries = append(file.Entries, link)
		}
	}
	slices.SortStableFunc(file.Entries, func(a, b Link) int { return cmp.Compare(a.Start, b.Start) })
}

func isHubShaped(file *File) bool {
	if isHubName(path.Base(file.Path)) {
		return true
	}
	pointers := 0
	for _, link := range file.Links {
		if link.Leads && (link.Missing || link.Note() != nil) {
			pointers++
		}
	}
	if pointers == 0 || pointers >= hubLines {
		return pointers > 0
	}
	lines := 0
	for _, block := range file.Blocks {
		if block.Kind != Heading && block.Kind != TableHeader {
			lines++
		}
	}
	return lines == pointers
}

// markListed follows entries from the index, through hubs, to the notes.
func (f *Folder) markListed() {
	queue := []*File{f.Index}
	// With no index to read, a hub is known by its shape alone.
	if f.Index.Missing || f.Index.Err != nil {
		for _, note := range f.all {
			if note.Kind == Note && note.Entries != nil {
				note.Kind = Hub
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, entry := range queue[0].Entries {
			note := entry.To
			if !note.Listed && note.Entries != nil {
				note.Kind = Hub
				queue = append(queue, note)
			}
			note.Listed = true
		}
	}
}
