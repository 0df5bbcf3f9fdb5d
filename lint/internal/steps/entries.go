package steps

import (
	"path"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// takenEntry is an entry that a step has taken out of the index or a hub.
type takenEntry struct {
	in   *memory.File
	link memory.Link
	// text is the item or row without its bullet, or just the link where a line has several.
	text memory.Span
}

// takeEntries removes the entries that list only their own note, and leaves the other references in file. Entries with
// sub-items are removed only if withSubItems is set, in which case the caller must keep their text.
func (builder *Builder) takeEntries(file *referrer, withSubItems bool) (taken []takenEntry) {
	var gone, lines []memory.Span
	for _, link := range file.references {
		isInTakenItem := len(gone) > 0 && link.Start < gone[len(gone)-1].End
		if isInTakenItem || link.Start < file.Frontmatter.End || !outline.IsEntry(file.File, link) {
			continue
		}
		item, found := ownItem(file.File, link, withSubItems)
		if found {
			whole := memory.Span{Start: file.Line(item.Start).Start, End: item.End}
			taken = append(taken, takenEntry{file.File, link, item})
			gone = append(gone, whole)
			lines = append(lines, whole)
		} else if span, found := withSeparator(file.File, link, file.Entries); found &&
			(len(gone) == 0 || span.Start >= gone[len(gone)-1].End) {
			taken = append(taken, takenEntry{file.File, link, link.Span})
			gone = append(gone, span)
			builder.Pending.Replace(file.File, span, "")
		}
	}
	builder.RemoveLines(file.File, lines)
	isGone := func(link memory.Link) bool {
		return memory.Within(gone, link.Start) && link.Contains(link.TargetSpan.End-1)
	}
	isWithin := func(link memory.Link) bool { return memory.Within(gone, link.Start) }
	for i, link := range file.references {
		// A removed reference link still leaves its definition behind.
		if isWithin(link) && !isGone(link) {
			file.references[i].Span = link.TargetSpan
		}
	}
	file.references = slices.DeleteFunc(file.references, isWithin)
	file.mentions = slices.DeleteFunc(file.mentions, isWithin)
	return taken
}

// ownItem returns the list item or table row that starts with an entry. It reports false if that
// item is also another note's only entry.
func ownItem(file *memory.File, link memory.Link, withSubItems bool) (memory.Span, bool) {
	i := file.BlockAt(link.Start)
	if i == len(file.Blocks) || !leadsEntry(file, link) {
		return memory.Span{}, false
	}
	block := file.Blocks[i]
	item := memory.Span{Start: block.Start, End: outline.ItemEnd(file, i)}
	if block.Kind != memory.ListItem && block.Kind != memory.TableRow ||
		!withSubItems && item.End != file.Line(block.End).End {
		return item, false
	}
	return item, !slices.ContainsFunc(file.EntriesIn(item), func(other memory.Link) bool {
		return other.To != link.To && !slices.ContainsFunc(file.Entries, func(entry memory.Link) bool {
			return entry.To == other.To && entry.Leads && !item.Contains(entry.Start)
		})
	})
}

// withSeparator extends a link's span over the comma or similar that separates it from the next link on its line.
func withSeparator(file *memory.File, link memory.Link, links []memory.Link) (memory.Span, bool) {
	areNeighbours := func(before, after memory.Link) bool {
		return before.End <= after.Start && strings.Trim(file.Text[before.End:after.Start], " ,;·•/、，") == ""
	}
	i, _ := slices.BinarySearchFunc(links, link.Start, func(other memory.Link, start int) int {
		return other.Start - start
	})
	switch {
	case i > 0 && areNeighbours(links[i-1], link):
		return memory.Span{Start: links[i-1].End, End: link.End}, true
	case i+1 < len(links) && areNeighbours(link, links[i+1]):
		return memory.Span{Start: link.Start, End: links[i+1].Start}, true
	}
	return memory.Span{}, false
}

// wordsOfEntries returns the text of removed entries that known does not already contain, as
// paragraphs for the note at the path to.
func (builder *Builder) wordsOfEntries(taken []takenEntry, to, known string) (paragraphs []string) {
	for _, entry := range taken {
		file, link := entry.in, entry.link
		label := file.Unmasked(outline.LabelOf(file, link))
		if saysNothingNew(label, known+" md "+link.To.Path) {
			label = ""
		}
		edits := []changeset.Edit{
			{Span: memory.Span{Start: min(link.Start, link.TargetSpan.Start), End: link.End}, Text: label},
		}
		if !link.Contains(link.TargetSpan.End - 1) {
			edits[0].Span = link.Span
		}
		text := builder.TextFor(file, entry.text, to, edits...)
		if file.Blocks[file.BlockAt(link.Start)].Kind == memory.TableRow {
			text = strings.ReplaceAll(strings.Trim(text, "| "), " | ", " — ")
		}
		if label == "" {
			text = strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(text, "****"), "``"), " —–-:：→·|\u00a0")
		}
		if !saysNothingNew(text, known) {
			paragraphs = append(paragraphs, text)
			known = known + " " + text
			builder.Copied(file.Path, to)
		}
	}
	return paragraphs
}

// TextFor returns the text of a span with edits applied, and with its links rewritten to work
// from the note at the path to.
func (builder *Builder) TextFor(file *memory.File, span memory.Span, to string, edits ...changeset.Edit) string {
	from := path.Dir(file.Path)
	for _, link := range file.LinksIn(span) {
		isEdited := slices.ContainsFunc(edits, func(edit changeset.Edit) bool { return edit.Span.Contains(link.Start) })
		pathMoves := from != path.Dir(to) && link.Form == memory.MarkdownLink && span.Contains(link.TargetSpan.Start)
		if pathMoves && !isEdited && (link.To != nil || builder.Folder.IsRelative(file, link)) {
			target := path.Join(from, link.Target)
			if link.To != nil {
				target = link.To.Path
			}
			edits = append(edits, changeset.Edit{
				Span: link.TargetSpan,
				Text: writing.MarkdownTargetLike(file, link, writing.RelativePath(path.Dir(to), target)),
			})
		}
	}
	slices.SortFunc(edits, func(a, b changeset.Edit) int { return a.Span.Start - b.Span.Start })
	return changeset.Splice(file, span, edits) + outline.DefinitionsFor(file, []memory.Span{span})
}

// saysNothingNew reports whether every word of text occurs in known.
func saysNothingNew(text, known string) bool {
	text = strings.ToLower(text)
	known = strings.ToLower(known)
	has := map[string]bool{}
	for _, word := range words.All(known) {
		has[word] = true
	}
	for _, word := range words.All(text) {
		if !has[word] {
			return false
		}
	}
	return true
}

// AddAtTop inserts paragraphs at the start of a note's body, below its title and banners, so that
// they fall under no other heading.
func (builder *Builder) AddAtTop(note *memory.File, paragraphs ...string) {
	if len(paragraphs) == 0 {
		return
	}
	text := outline.WithNewline(strings.Join(paragraphs, "\n\n")+"\n", "\n")
	above := -1
	banners := outline.Banners(note)
	if banners != nil {
		above = banners[len(banners)-1].End
	} else if title, found := outline.Title(note); found && title.Level == 1 {
		above = outline.HeadingLines(note, title).End
	}
	start := len(note.Text) - len(strings.TrimLeft(note.Text[note.Frontmatter.End:], "\r\n"))
	switch {
	case above >= 0 && strings.TrimSpace(note.Slice(note.Line(outline.LineAfter(note, above)))) == "":
		start = above
		text = "\n\n" + strings.TrimSuffix(text, "\n")
	case above >= 0:
		start = above
		text = "\n\n" + text
	case start < len(note.Text):
		text += "\n"
	case start > 0 && !strings.HasSuffix(note.Text, "\n"):
		text = "\n" + text
	}
	builder.Pending.Edit(note, changeset.Insert(start, outline.WithNewline(text, note.Newline())))
}
