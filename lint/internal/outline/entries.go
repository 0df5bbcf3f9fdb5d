package outline

import (
	"strings"

	"mnemolint/lint/memory"
)

// Entry is the text with which the index or a hub lists one note.
type Entry struct {
	// In is the index or the hub.
	In *memory.File
	// Span covers the entry's words, with any wrapped lines and sub-items. On a shared line it is
	// this note's part only.
	Span memory.Span
	// Loaded is set if the entry is in the part of the index that Claude Code loads.
	Loaded bool
}

// EntriesByNote returns the entries of each note, those in the index first.
// A passing link inside another note's entry counts only for a note that has no better entry in that file.
func EntriesByNote(folder *memory.Folder) map[*memory.File][]Entry {
	budget := folder.Budget()
	hidden := map[*memory.File]bool{}
	for _, note := range budget.Hidden {
		hidden[note] = true
	}
	entries := map[*memory.File][]Entry{}
	listings := []*memory.File{folder.Index}
	for _, file := range folder.Targets() {
		if file.Kind == memory.Hub {
			listings = append(listings, file)
		}
	}
	for _, file := range listings {
		links := mainEntries(file)
		for i, link := range links {
			isBeforeCut := budget.Cut < 0 || link.End <= budget.Cut
			loaded := file.Kind == memory.Index && isBeforeCut && !hidden[link.To]
			entries[link.To] = append(entries[link.To], Entry{In: file, Span: ownPart(file, links, i), Loaded: loaded})
		}
	}
	return entries
}

// mainEntries returns the links that start a list item, plus the first link to each note that has no such link.
func mainEntries(file *memory.File) []memory.Link {
	covered := map[*memory.File]bool{}
	for _, link := range file.Entries {
		covered[link.To] = covered[link.To] || link.Leads
	}
	var links []memory.Link
	for _, link := range file.Entries {
		if link.Leads || !covered[link.To] {
			links = append(links, link)
			covered[link.To] = true
		}
	}
	return links
}

// ownPart returns the item that holds links[i], less the parts that belong to the links before and after it.
func ownPart(file *memory.File, links []memory.Link, i int) memory.Span {
	link := links[i]
	span := file.Line(link.Start)
	at := file.BlockAt(link.Start)
	if at < len(file.Blocks) && file.Blocks[at].Contains(link.Start) && file.Blocks[at].Kind == memory.ListItem {
		span = memory.Span{Start: file.Blocks[at].Start, End: ItemEnd(file, at)}
	}
	if i > 0 && links[i-1].Start >= span.Start {
		span.Start = link.Start
	}
	if i+1 < len(links) && links[i+1].Start < span.End {
		span.End = links[i+1].Start
		text := strings.TrimRight(file.Slice(span), " \t\r\n,;·•/|、，-*+`")
		span.End = max(link.End, span.Start+len(text))
	}
	return span
}
