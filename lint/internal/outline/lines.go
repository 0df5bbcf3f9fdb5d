// Package outline reads the shape of a file: its lines, items and chapters, and the parts of its links.
package outline

import (
	"strings"

	"mnemolint/lint/memory"
)

// WithNewline returns text with each line end written as newline.
func WithNewline(text, newline string) string {
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", newline)
	}
	return strings.NewReplacer("\r\n", newline, "\n", newline).Replace(text)
}

// TrimBlankLines drops the blank lines at both ends of text, and its last line end. Indentation stays.
func TrimBlankLines(text string) string {
	first := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	text = text[strings.LastIndexAny(text[:first], "\r\n")+1:]
	last := len(strings.TrimRight(text, " \t\r\n"))
	end := strings.IndexAny(text[last:], "\r\n")
	if end >= 0 {
		return text[:last+end]
	}
	if last == 0 {
		return ""
	}
	return text
}

// EndOfText returns the end of the last line before limit that is not blank.
func EndOfText(file *memory.File, limit int) int {
	return min(limit, file.Line(len(strings.TrimRight(file.Text[:limit], " \t\r\n"))).End)
}

// LineAfter returns the start of the line below offset, or the end of the text.
func LineAfter(file *memory.File, offset int) int {
	i := strings.IndexByte(file.Text[offset:], '\n')
	if i >= 0 {
		return offset + i + 1
	}
	return len(file.Text)
}

// ItemEnd returns the end of the last line of the item or row at block i, with all that is nested in it.
func ItemEnd(file *memory.File, i int) int {
	item := file.Blocks[i]
	last := file.Blocks[i]
	for _, next := range file.Blocks[i+1:] {
		if item.Kind != memory.ListItem || next.Depth < item.Depth ||
			next.Depth == item.Depth && next.Kind == memory.ListItem {
			break
		}
		last = next
	}
	end := file.Line(last.End).End
	// A code block's span stops short of its closing fence.
	for next := LineAfter(file, end); next < len(file.Text) && file.InFence(end) &&
		file.InFence(next); next = LineAfter(file, end) {
		end = file.Line(next).End
	}
	return end
}

// WholeLine returns the line that holds offset with its line end, or with the
// one before it if it is the last line and has none.
func WholeLine(file *memory.File, offset int) memory.Span {
	line := file.Line(offset)
	next := strings.IndexByte(file.Text[line.End:], '\n')
	if next >= 0 {
		line.End += next + 1
	} else if line.Start > 0 {
		line.Start = file.Line(line.Start - 1).End
	}
	return line
}

// BelowHeading returns the start of the line after a heading, and after its underline if it has one.
func BelowHeading(file *memory.File, heading memory.Block) int {
	below := LineAfter(file, heading.End)
	if !strings.Contains(file.Text[file.Line(heading.Start).Start:heading.Start], "#") {
		return LineAfter(file, below)
	}
	return below
}

// TrimmedLines narrows a span of whole lines to leave out the blank ones at its ends, and its last line end.
func TrimmedLines(file *memory.File, span memory.Span) memory.Span {
	text := span.End - len(strings.TrimLeft(file.Slice(span), " \t\r\n"))
	if text == span.End {
		return memory.Span{Start: span.Start, End: span.Start}
	}
	return memory.Span{Start: max(span.Start, file.Line(text).Start), End: EndOfText(file, span.End)}
}

// Removal returns the span to delete in order to remove some whole lines without leaving a doubled blank line.
func Removal(file *memory.File, lines memory.Span) memory.Span {
	above := EndOfText(file, lines.Start)
	below := LineAfter(file, lines.End)
	startsBody := above <= file.Frontmatter.End
	rest := file.Text[below:]
	switch {
	case strings.TrimSpace(file.Slice(file.Line(below))) != "":
		return memory.Span{Start: lines.Start, End: below}
	case startsBody:
		return memory.Span{
			Start: lines.Start,
			End:   max(below, file.Line(len(file.Text)-len(strings.TrimLeft(rest, " \t\r\n"))).Start),
		}
	}
	return memory.Span{Start: above, End: lines.End}
}

// HeadingLines returns a heading with its marks and its underline.
func HeadingLines(file *memory.File, heading memory.Block) memory.Span {
	return memory.Span{Start: file.Line(heading.Start).Start, End: EndOfText(file, BelowHeading(file, heading))}
}
