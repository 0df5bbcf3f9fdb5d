package rules

import (
	"fmt"
	"strings"
	"unicode"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var frontmatterCut = lint.Rule{Name: "frontmatter-cut", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		for _, key := range []string{"name", "description"} {
			whole, cut := cutValue(note, key)
			if !cut {
				continue
			}
			field, _ := note.Frontmatter.Field(key)
			lost := memory.Span{Start: field.ValueSpan.End + strings.IndexByte(note.Text[field.ValueSpan.End:], '#'), End: whole.End}
			pass.Report(lint.Finding{
				File: note, Span: lost, Subject: key,
				Message: fmt.Sprintf("%s is cut short: YAML reads %s as a comment", key, quote(note.Slice(lost))),
				Help:    "Put the whole value in quotes.",
				Fix:     quoteValue(note, whole),
			})
		}
	})
}}

// cutValue returns the value that the author meant, if YAML ends it early at " #12".
func cutValue(note *memory.File, key string) (whole memory.Span, cut bool) {
	field, found := note.Frontmatter.Field(key)
	if !found || !field.Plain {
		return whole, false
	}
	line := lineAt(note, field.ValueSpan.End)
	comment := strings.TrimLeft(note.Text[field.ValueSpan.End:max(field.ValueSpan.End, line.End)], " \t")
	if len(comment) < 2 || comment[0] != '#' || unicode.IsSpace([]rune(comment)[1]) {
		return whole, false
	}
	if field.ValueSpan.Start == field.ValueSpan.End {
		return memory.Span{Start: line.End - len(comment), End: line.End}, true
	}
	return memory.Span{Start: field.ValueSpan.Start, End: line.End}, true
}

// intendedValue returns a name or description whole, even where YAML cuts it.
func intendedValue(note *memory.File, key string) string {
	if whole, cut := cutValue(note, key); cut {
		return oneLine(note.Slice(whole))
	}
	field, _ := note.Frontmatter.Field(key)
	return oneLine(field.Value)
}
