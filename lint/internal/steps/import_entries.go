package steps

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/gate"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// takesWholeIndex reports whether the import brings a whole folder into an empty one, and may copy its index.
func (im *importing) takesWholeIndex() bool {
	theirs, own := im.From.Index, im.Folder.Index
	wouldPublish := im.Ignored != nil && im.Ignored(theirs.Path) && im.Tracked != nil && im.Tracked(own.Path)
	isEmpty := len(im.Folder.Notes) == 0 && hasOnlyHeadings(own) && changeset.CheckAppendable(own) == nil
	return im.Notes == nil && isEmpty && theirs.Text != "" && !wouldPublish
}

// copyIndex writes the source's index here, without the lines that hold a secret or list only notes left behind.
// Any other link to such a note becomes plain text.
func (im *importing) copyIndex() {
	theirs, own := im.From.Index, im.Folder.Index
	var edits []changeset.Edit
	dropped := im.linesToLeave()
	for _, lines := range dropped {
		edits = append(edits, changeset.Edit{Span: lines})
	}
	for _, link := range theirs.Links {
		if link.Note() != nil && im.home[link.To] == "" && !memory.Within(dropped, link.Start) {
			edits = append(edits, changeset.Edit{Span: link.Span, Text: theirs.Slice(outline.LabelOf(theirs, link))})
		}
	}
	slices.SortFunc(edits, func(a, b changeset.Edit) int { return a.Span.Start - b.Span.Start })
	whole := memory.Span{End: len(theirs.Text)}
	text := changeset.Splice(theirs, whole, edits)
	// Allow the index's existing faults, such as broken entries, as for the notes.
	im.Excused[own.Path] = gate.CameWithFaults
	if saysNothingNew(own.Text, text) {
		im.Pending.Replace(own, memory.Span{End: len(own.Text)}, text)
		return
	}
	im.Pending.Edit(own, changeset.AppendBlock(own, outline.TrimBlankLines(text)))
}

// linesToLeave returns, in order and without overlap, the whole lines of the source's index that must not be copied.
func (im *importing) linesToLeave() []memory.Span {
	index := im.From.Index
	var spans []memory.Span
	for _, secret := range index.Secrets {
		spans = append(spans, secret.Span)
	}
	arrives := func(link memory.Link) bool { return im.home[link.To] != "" }
	for _, link := range index.Entries {
		if arrives(link) || !leadsEntry(index, link) {
			continue
		}
		item := index.Line(link.Start)
		at := index.BlockAt(link.Start)
		if index.Blocks[at].Kind == memory.ListItem {
			item.End = outline.ItemEnd(index, at)
		}
		if !slices.ContainsFunc(index.EntriesIn(item), arrives) {
			spans = append(spans, item)
		}
	}
	slices.SortFunc(spans, func(a, b memory.Span) int { return a.Start - b.Start })
	var lines []memory.Span
	for _, span := range spans {
		whole := memory.Span{Start: index.Line(span.Start).Start, End: outline.LineAfter(index, span.End)}
		last := len(lines) - 1
		if last >= 0 && whole.Start <= lines[last].End {
			lines[last].End = max(lines[last].End, whole.End)
		} else {
			lines = append(lines, whole)
		}
	}
	return lines
}

// keepEntries makes the new entries reuse their text from the source folder. An entry in the
// index is preferred to one in a hub.
func (im *importing) keepEntries() {
	headings := map[*memory.File][]memory.Block{}
	for note, entries := range outline.EntriesByNote(im.From) {
		to := im.home[note]
		listing := entries[0].In
		_, arrives := im.Imported[to]
		links := listing.EntriesIn(entries[0].Span)
		i := slices.IndexFunc(links, func(link memory.Link) bool { return link.To == note })
		if !arrives || i < 0 || links[i].Start < listing.Frontmatter.End ||
			listing.SharesLineWithSecret(entries[0].Span) {
			continue
		}
		if headings[listing] == nil {
			headings[listing] = outline.Headings(listing)
		}
		im.Worded[to] = entryAsWritten(listing, links[i], entries[0].Span.End,
			headingAbove(listing, headings[listing], links[i]))
	}
}

// headingAbove returns the text of the nearest heading above a link, or "".
func headingAbove(file *memory.File, headings []memory.Block, link memory.Link) string {
	next, _ := slices.BinarySearchFunc(headings, link.Start, func(heading memory.Block, start int) int {
		return heading.Start - start
	})
	if next == 0 || file.SharesLineWithSecret(headings[next-1].Span) {
		return ""
	}
	return writing.TidyLead(writing.PlainText(file, headings[next-1].Span))
}

// entryAsWritten returns an entry's full text, up to end. A simple entry is returned as a title and a summary, so that
// it can take the style of the new index. A heading that affects its meaning is put in front.
func entryAsWritten(listing *memory.File, link memory.Link, end int, heading string) writing.EntryText {
	var entry writing.EntryText
	label := writing.PlainText(listing, outline.LabelOf(listing, link))
	if label != link.Target && label != link.To.Stem() && label != path.Base(link.To.Path) {
		entry.Title = label
		entry.KeepsTitle = !saysNothingNew(label, link.To.Path)
	}
	block := listing.Blocks[listing.BlockAt(link.Start)]
	line := listing.Line(link.Start)
	start := block.Start
	if block.Kind == memory.Paragraph {
		start = max(start, line.Start)
	}
	own := withBackticks(listing, link)
	before := withPlainLinks(listing, memory.Span{Start: min(start, own.Start), End: own.Start})
	after := withPlainLinks(listing, memory.Span{Start: own.End, End: max(end, line.End, own.End)})
	if block.Kind == memory.TableRow {
		cellBreaks := strings.NewReplacer(" | ", " — ", `\|`, "|")
		before = cellBreaks.Replace(strings.TrimLeft(before, "| "))
		after = cellBreaks.Replace(strings.TrimRight(after, "| "))
	}
	if changesMeaning(heading) {
		before = heading + ": " + before
	}
	separator := summaryStart.FindString(after)
	if strings.Trim(before, "*") == "" && (separator != "" || after == "") &&
		strings.Count(separator, "*") == len(before) {
		entry.Summary = after[len(separator):]
	} else {
		entry.Before, entry.After = before, after
	}
	return entry
}

// lineBreak matches a line break inside an entry, with the indent after it.
var lineBreak = regexp.MustCompile(`[ \t\r]*\n\s*`)

// withPlainLinks returns a span on one line, with each link to a note replaced by its label.
func withPlainLinks(file *memory.File, span memory.Span) string {
	links := slices.DeleteFunc(slices.Clone(file.LinksIn(span)), func(link memory.Link) bool {
		return link.To == nil && !link.Missing
	})
	text := outline.WithLabels(file, span, links, func(link memory.Link) string {
		return file.Slice(outline.LabelOf(file, link))
	})
	return lineBreak.ReplaceAllString(subItem.ReplaceAllString(text, "; "), " ")
}
