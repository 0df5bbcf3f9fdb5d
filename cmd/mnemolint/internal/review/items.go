package review

import (
	"path"
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// item is a run of whole lines in the index or a hub: one entry with its wrapped lines and
// sub-items, or any other line.
type item struct {
	// text is as written, secrets included, and without its last line end.
	text string
	// notes holds the paths that an entry lists, present or not. It is nil for any other line.
	notes []string
	// heading is the text of the nearest heading at or above the item.
	heading string
	start   int
}

func isListing(file *memory.File) bool {
	return file != nil && (file.Kind == memory.Index || file.Kind == memory.Hub)
}

// belongsTo reports whether the item is an entry that lists only notes among paths.
func (it item) belongsTo(paths map[string]bool) bool {
	for _, note := range it.notes {
		if !paths[note] {
			return false
		}
	}
	return len(it.notes) > 0
}

func (it item) isBlank() bool { return strings.TrimSpace(it.text) == "" }

// itemsOf divides a whole file into items. Only the index and hubs have items that are entries.
func itemsOf(file *memory.File) []item {
	var items []item
	heading := ""
	for offset := 0; offset < len(file.Text); {
		span := file.Line(offset)
		var notes []string
		at := file.BlockAt(offset)
		if at < len(file.Blocks) && file.Blocks[at].Start < span.End && offset >= file.Frontmatter.End {
			block := file.Blocks[at]
			if block.Kind == memory.Heading {
				heading = file.Slice(block.Span)
			}
			if block.Kind == memory.ListItem && len(notesIn(file, block.Span)) > 0 {
				span.End = file.Line(entryEnd(file, at)).End
			}
			notes = notesIn(file, span)
		}
		items = append(items, item{text: file.Unmasked(span), notes: notes, heading: heading, start: offset})
		lineEnd := strings.IndexByte(file.Text[span.End:], '\n')
		if lineEnd < 0 {
			break
		}
		offset = span.End + lineEnd + 1
	}
	return items
}

// entryEnd returns the end of the list item at a block, with the nested text that lists no other note.
func entryEnd(file *memory.File, at int) int {
	first := file.Blocks[at]
	end := first.End
	for _, next := range file.Blocks[at+1:] {
		isNested := next.Depth > first.Depth || next.Depth == first.Depth && next.Kind != memory.ListItem
		if !isNested || next.IsCode() || len(notesIn(file, next.Span)) > 0 {
			break
		}
		end = next.End
	}
	return end
}

// notesIn returns the paths of the notes, present or missing, that a span of the index or a hub lists.
func notesIn(file *memory.File, span memory.Span) []string {
	if !isListing(file) {
		return nil
	}
	var paths []string
	for _, link := range slices.Concat(file.EntriesIn(span), file.LinksIn(span)) {
		switch {
		case !link.InList && file.Kind != memory.Index:
		case link.To != nil:
			paths = append(paths, link.To.Path)
		case link.Missing && strings.EqualFold(path.Ext(link.Target), ".md"):
			paths = append(paths, path.Join(path.Dir(file.Path), link.Target))
		case link.Missing:
			paths = append(paths, path.Join(path.Dir(file.Path), link.Target)+".md")
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// placedEntry is an entry, and the path of the index or hub that has it.
type placedEntry struct {
	item
	in string
}

// entriesByNote returns the entries of a folder under the path of each note that they list.
func entriesByNote(folder *memory.Folder) map[string][]placedEntry {
	entries := map[string][]placedEntry{}
	for _, file := range folder.Targets() {
		if !isListing(file) {
			continue
		}
		for _, it := range itemsOf(file) {
			for _, note := range it.notes {
				entries[note] = append(entries[note], placedEntry{it, file.Path})
			}
		}
	}
	return entries
}
