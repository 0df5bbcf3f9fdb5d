package outline

import (
	"slices"

	"mnemolint/lint/memory"
)

// Chapter is a heading of the index and the text up to the next heading. The text before the
// first heading is a chapter too.
type Chapter struct {
	// Heading is the zero block for the start of the index.
	Heading memory.Block
	// Start is the offset of the heading's line. Body is the text below it, without leading and trailing blank lines.
	Start int
	Body  memory.Span
	Items []Item
}

// Item is a run of whole lines that can move together: a list item with its nested content, a
// table row, a paragraph or a code block.
type Item struct {
	memory.Span
	Kind memory.BlockKind
	// Header is the table's header, if the item is a table row.
	Header memory.Span
	// Notes holds the notes that the item lists.
	Notes []*memory.File
}

// Chapters divides a file at its headings. The first chapter is what comes before any.
func Chapters(index *memory.File) []Chapter {
	chapters := []Chapter{{Start: index.Frontmatter.End}}
	var header memory.Span
	bodyStart, done := index.Frontmatter.End, 0
	closeChapter := func(end int) {
		chapters[len(chapters)-1].Body = TrimmedLines(index, memory.Span{Start: bodyStart, End: end})
	}
	for i, block := range index.Blocks {
		line := index.Line(block.Start)
		last := &chapters[len(chapters)-1]
		switch {
		case block.Start < done:
		case block.Kind == memory.Heading && block.Depth == 0 && !block.Quoted:
			closeChapter(line.Start)
			chapters = append(chapters, Chapter{Heading: block, Start: line.Start})
			bodyStart = BelowHeading(index, block)
		case block.Kind == memory.TableHeader:
			header = memory.Span{Start: line.Start, End: index.Line(LineAfter(index, block.End)).End}
		default:
			for line.Start > 0 && block.Kind == memory.FencedCode && index.InFence(line.Start-1) &&
				line.Start > done+len(index.Newline()) {
				line = index.Line(line.Start - 1)
			}
			whole := memory.Span{Start: line.Start, End: ItemEnd(index, i)}
			done = whole.End
			// Treat a paragraph with one entry on each line as a list without bullets.
			for block.Kind == memory.Paragraph && line.End < whole.End && len(index.EntriesIn(line)) > 0 &&
				len(index.EntriesIn(index.Line(LineAfter(index, line.End)))) > 0 {
				last.Items = append(last.Items, NewItem(index, line, block.Kind, header))
				line = index.Line(LineAfter(index, line.End))
				whole.Start = line.Start
			}
			last.Items = append(last.Items, NewItem(index, whole, block.Kind, header))
		}
	}
	closeChapter(len(index.Text))
	return chapters
}

// NewItem returns the item that a span of whole lines makes.
func NewItem(index *memory.File, span memory.Span, kind memory.BlockKind, header memory.Span) Item {
	it := Item{Span: span, Kind: kind}
	if kind == memory.TableRow {
		it.Header = header
	}
	for _, entry := range index.EntriesIn(span) {
		if !slices.Contains(it.Notes, entry.To) {
			it.Notes = append(it.Notes, entry.To)
		}
	}
	return it
}

// EmptyHeadings returns the headings that have no text under them, not even under a deeper
// heading. A title is left out.
func EmptyHeadings(file *memory.File) []memory.Block {
	chapters := Chapters(file)
	title, _ := Title(file)
	var empty []memory.Block
	for i, chapter := range chapters {
		isEmpty := i > 0 && chapter.Heading != title && chapter.Body.Start == chapter.Body.End
		for j := i + 1; isEmpty && j < len(chapters) && chapters[j].Heading.Level > chapter.Heading.Level; j++ {
			isEmpty = chapters[j].Body.Start == chapters[j].Body.End
		}
		if isEmpty {
			empty = append(empty, chapter.Heading)
		}
	}
	return empty
}
