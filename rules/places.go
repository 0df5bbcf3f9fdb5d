package rules

import (
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// eachNote calls check for each ordinary note that could be read: hubs are left out.
func eachNote(pass *lint.Pass, check func(*memory.File)) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		if note.Kind == memory.Note {
			check(note)
		}
	})
}

// isEmpty reports whether a note says nothing: headings alone are a body, comments are not.
func isEmpty(note *memory.File) bool {
	_, cut := cutValue(note, "description")
	return len(note.Blocks) == 0 && note.Description() == "" && !cut
}

// opening is where a finding about a whole note goes: the first line of its
// body, which an ignore comment can stand above.
func opening(note *memory.File) memory.Span {
	if len(note.Blocks) == 0 {
		return lineAt(note, 0)
	}
	return lineAt(note, note.Blocks[0].Start)
}

// lineAt returns the line that holds offset, without the spaces at its end.
func lineAt(file *memory.File, offset int) memory.Span {
	line := file.Line(offset)
	line.End = line.Start + len(strings.TrimRight(file.Slice(line), " \t"))
	return line
}

// wholeLine returns the line that holds offset with its line end, or with the
// one before it if it is the last line and has none.
func wholeLine(file *memory.File, offset int) memory.Span {
	line := file.Line(offset)
	if next := strings.IndexByte(file.Text[line.End:], '\n'); next >= 0 {
		line.End += next + 1
	} else if line.Start > 0 {
		line.Start = file.Line(line.Start - 1).End
	}
	return line
}

// fieldSpan covers a field's key and value.
func fieldSpan(field memory.Field) memory.Span {
	return memory.Span{Start: field.KeySpan.Start, End: max(field.KeySpan.End, field.ValueSpan.End)}
}

// within reports whether offset lies in one of the spans, which are in order.
func within(spans []memory.Span, offset int) bool {
	i, _ := slices.BinarySearchFunc(spans, offset+1, func(span memory.Span, end int) int { return span.End - end })
	return i < len(spans) && spans[i].Contains(offset)
}

// linksIn returns those of the links, which are in order, that start in span.
func linksIn(links []memory.Link, span memory.Span) []memory.Link {
	startsAt := func(link memory.Link, offset int) int { return link.Start - offset }
	first, _ := slices.BinarySearchFunc(links, span.Start, startsAt)
	end, _ := slices.BinarySearchFunc(links, span.End, startsAt)
	return links[first:end]
}

// blockAt returns the index of the block that holds offset or comes next.
func blockAt(file *memory.File, offset int) int {
	i, _ := slices.BinarySearchFunc(file.Blocks, offset+1, func(block memory.Block, end int) int { return block.End - end })
	return i
}

func insert(offset int, text string) lint.Edit {
	return lint.Edit{Span: memory.Span{Start: offset, End: offset}, Text: text}
}

func fixWith(edits ...lint.Edit) *lint.Fix { return &lint.Fix{Edits: edits} }
