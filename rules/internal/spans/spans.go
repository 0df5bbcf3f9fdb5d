// Package spans returns the standard places in a file at which to report a finding.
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
