package memory

import (
	"strings"
	"unicode/utf8"
)

// Span is a range of bytes in a file's Text. End is exclusive.
type Span struct{ Start, End int }

// Contains reports whether the byte at offset lies in the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Position is a place as an editor shows it. Both count from 1, Column in characters.
type Position struct{ Line, Column int }

// A milestone records the column every milestoneGap bytes, which keeps Position fast on very long lines.
type milestone struct {
	offset int
	Position
}

const milestoneGap = 1024

// Position returns the line and column of a byte offset.
func (f *File) Position(offset int) Position {
	from := milestone{Position: Position{1, 1}}
	if offset >= milestoneGap {
		f.measured.Do(f.placeMilestones)
		from = f.milestones[offset/milestoneGap]
	}
	return from.after(f.Text[from.offset:offset])
}

func (f *File) placeMilestones() {
	last := milestone{Position: Position{1, 1}}
	for offset := 0; offset <= len(f.Text); offset += milestoneGap {
		start := offset
		for start > 0 && start < len(f.Text) && !utf8.RuneStart(f.Text[start]) {
			start--
		}
		last = milestone{start, last.after(f.Text[last.offset:start])}
		f.milestones = append(f.milestones, last)
	}
}

func (p Position) after(text string) Position {
	last := strings.LastIndexByte(text, '\n')
	if last >= 0 {
		p = Position{p.Line + strings.Count(text, "\n"), 1}
		text = text[last+1:]
	}
	p.Column += utf8.RuneCountInString(text)
	return p
}

// Line returns the span of the line that holds offset, without its line end.
func (f *File) Line(offset int) Span {
	start := strings.LastIndexByte(f.Text[:offset], '\n') + 1
	end := lineEnd(f.Text, offset)
	return Span{start, start + len(strings.TrimSuffix(f.Text[start:end], "\r"))}
}

// lineEnd returns the offset of the next line feed, or the end of text.
func lineEnd(text string, offset int) int {
	i := strings.IndexByte(text[offset:], '\n')
	if i >= 0 {
		return offset + i
	}
	return len(text)
}

func nextLine(text string, offset int) int { return min(lineEnd(text, offset)+1, len(text)) }

// trimSpan narrows span to leave out white space at both ends.
func trimSpan(text string, span Span) Span {
	inner := strings.TrimLeft(text[span.Start:span.End], " \t\r\n")
	start := span.End - len(inner)
	return Span{start, start + len(strings.TrimRight(inner, " \t\r\n"))}
}
