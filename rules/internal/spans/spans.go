// Package spans returns the places in a file that rules read, or at which they report a finding.
package spans

import (
	"strings"

	"mnemolint/lint/memory"
)

// Opening is where a finding about a whole note goes: the first line of its
// body, which an ignore comment can stand above.
func Opening(note *memory.File) memory.Span {
	if len(note.Blocks) == 0 {
		return Line(note, 0)
	}
	return Line(note, note.Blocks[0].Start)
}

// Line returns the line that holds offset, without the spaces at its end.
func Line(file *memory.File, offset int) memory.Span {
	line := file.Line(offset)
	line.End = line.Start + len(strings.TrimRight(file.Slice(line), " \t"))
	return line
}

// Field covers a field's key and value.
func Field(field memory.Field) memory.Span {
	return memory.Span{Start: field.KeySpan.Start, End: max(field.KeySpan.End, field.ValueSpan.End)}
}

// Prose returns a file's description, and each block of its body that is not code.
func Prose(file *memory.File) []memory.Span {
	var passages []memory.Span
	description, found := file.Frontmatter.Field("description")
	if found {
		passages = append(passages, description.ValueSpan)
	}
	for _, block := range file.Blocks {
		if !block.IsCode() {
			passages = append(passages, block.Span)
		}
	}
	return passages
}
