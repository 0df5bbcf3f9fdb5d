package edit

import (
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// chapter is a heading of the index, or its start, and what stands below it up to the next heading.
type chapter struct {
	// heading is the zero block for the start of the index.
	heading memory.Block
	// start is that of the heading's line, and body what lies below it without blank lines at its ends.
	start int
	body  memory.Span
	items []item
}

// item is whole lines that can move together: a list item with all that is nested in it, a row, a paragraph or code.
type item struct {
	memory.Span
	kind memory.BlockKind
	// header is the head of a row's table.
	header memory.Span
	notes  []*memory.File
}

func chaptersOf(index *memory.File) []chapter {
	chapters := []chapter{{start: index.Frontmatter.End}}
	var header memory.Span
	bodyStart, done := index.Frontmatter.End, 0
	closeChapter := func(end int) {
		chapters[len(chapters)-1].body = trimmedLines(index, memory.Span{Start: bodyStart, End: end})
	}
	for i, block := range index.Blocks {
		line := index.Line(block.Start)
		switch last := &chapters[len(chapters)-1]; {
		case block.Start < done:
		case block.Kind == memory.Heading && block.Depth == 0 && !block.Quoted:
			closeChapter(line.Start)
			chapters, bodyStart = append(chapters, chapter{heading: block, start: line.Start}), belowHeading(index, block)
		case block.Kind == memory.TableHeader:
			header = memory.Span{Start: line.Start, End: index.Line(lineAfter(index, block.End)).End}
		default:
			for line.Start > 0 && block.Kind == memory.FencedCode && index.InFence(line.Start-1) && line.Start > done+len(index.Newline()) {
				line = index.Line(line.Start - 1)
			}
			whole := memory.Span{Start: line.Start, End: itemEnd(index, i)}
			done = whole.End
			// A paragraph of entries, one on each line, is a list without bullets.
			for block.Kind == memory.Paragraph && line.End < whole.End && len(index.EntriesIn(line)) > 0 && len(index.EntriesIn(index.Line(lineAfter(index, line.End)))) > 0 {
				last.items = append(last.items, newItem(index, line, block.Kind, header))
				line = index.Line(lineAfter(index, line.End))
				whole.Start = line.Start
			}
			last.items = append(last.items, newItem(index, whole, block.Kind, header))
		}
	}
	closeChapter(len(index.Text))
	return chapters
}

func newItem(index *memory.File, span memory.Span, kind memory.BlockKind, header memory.Span) item {
	it := item{Span: span, kind: kind}
	if kind == memory.TableRow {
		it.header = header
	}
	for _, entry := range index.EntriesIn(span) {
		if !slices.Contains(it.notes, entry.To) {
			it.notes = append(it.notes, entry.To)
		}
	}
	return it
}

// belowHeading returns the start of the line after a heading, and after its underline if it has one.
func belowHeading(file *memory.File, heading memory.Block) int {
	below := lineAfter(file, heading.End)
	if !strings.Contains(file.Text[file.Line(heading.Start).Start:heading.Start], "#") {
		return lineAfter(file, below)
	}
	return below
}

// trimmedLines narrows a span of whole lines to leave out the blank ones at its ends, and its last line end.
func trimmedLines(file *memory.File, span memory.Span) memory.Span {
	text := span.End - len(strings.TrimLeft(file.Slice(span), " \t\r\n"))
	if text == span.End {
		return memory.Span{Start: span.Start, End: span.Start}
	}
	return memory.Span{Start: max(span.Start, file.Line(text).Start), End: endOfText(file, span.End)}
}
