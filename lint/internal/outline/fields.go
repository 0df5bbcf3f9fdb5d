package outline

import (
	"regexp"
	"strings"

	"mnemolint/lint/memory"
)

// ValueOf returns the span of a field's whole value, which may have several lines, without trailing comment lines.
func ValueOf(note *memory.File, field memory.Field) memory.Span {
	start := field.KeySpan.End + len(":")
	end := note.Line(field.KeySpan.End).End
	indent := field.KeySpan.Start - note.Line(field.KeySpan.Start).Start
	for next := LineAfter(note, end); next < ClosingFence(note); next = LineAfter(note, next) {
		line := note.Slice(note.Line(next))
		text := strings.TrimLeft(line, " \t")
		own := len(line) - len(text)
		if text != "" && (own > indent || own == indent && strings.HasPrefix(text, "- ")) {
			end = note.Line(next).End
		} else if text != "" && text[0] != '#' {
			break
		}
	}
	return memory.Span{Start: min(start, end), End: end}
}

// ClosingFence returns the start of the line that ends the frontmatter.
func ClosingFence(note *memory.File) int { return note.Line(max(0, note.Frontmatter.End-1)).Start }

var flowItem = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:''|[^'])*'|\[\[.*?\]\]|[^,\s\]][^,\]]*`)

// ItemsOf returns the items of a list field, or the value of a scalar field. simple is false if
// an item spans several lines.
func ItemsOf(note *memory.File, field memory.Field) (items []memory.Span, simple bool) {
	value := ValueOf(note, field)
	written := strings.TrimSpace(note.Slice(value))
	switch {
	case !field.Nested && field.Value == "":
		return nil, true
	case !field.Nested || strings.HasPrefix(written, "[[") && strings.Count(written, "[[") == 1 &&
		strings.HasSuffix(written, "]]"):
		return []memory.Span{field.ValueSpan}, !strings.Contains(written, "\n")
	case strings.HasPrefix(written, "["):
		start := value.Start + strings.IndexByte(note.Slice(value), '[') + 1
		end := value.Start + strings.LastIndexByte(note.Slice(value), ']')
		for _, match := range flowItem.FindAllStringIndex(note.Text[start:max(start, end)], -1) {
			items = append(items, memory.Span{
				Start: start + match[0],
				End:   start + len(strings.TrimRight(note.Text[start:start+match[1]], " \r\n")),
			})
		}
		return items, !strings.ContainsAny(written, "{#")
	}
	for next := LineAfter(note, value.Start); next < value.End; next = LineAfter(note, next) {
		line := note.Line(next)
		item, isItem := strings.CutPrefix(strings.TrimLeft(note.Slice(line), " "), "- ")
		if !isItem {
			return nil, false
		}
		items = append(items, memory.Span{
			Start: line.End - len(item), End: line.End - len(item) + len(strings.TrimRight(item, " ")),
		})
	}
	return items, true
}

// FieldAt returns the field that an offset in the header belongs to: the last that starts before it.
func FieldAt(note *memory.File, offset int) (found memory.Field) {
	for _, field := range note.Frontmatter.Fields {
		if field.KeySpan.Start <= offset {
			found = field
		}
	}
	return found
}
