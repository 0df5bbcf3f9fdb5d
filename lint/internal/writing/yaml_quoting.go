package writing

import (
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/memory"
)

// QuoteValue makes a YAML string of the text in span. It only inserts, so no
// character is lost and no masked secret is written back.
func QuoteValue(note *memory.File, span memory.Span) []changeset.Edit {
	value := note.Slice(span)
	if isWrappedInQuotes(value) {
		inner := memory.Span{Start: span.Start + 1, End: span.End - 1}
		return escapes(note, inner, value[:1], true)
	}
	mark := `"`
	if strings.ContainsAny(value, `"\`) && !strings.Contains(value, "'") {
		mark = "'"
	}
	edits := append([]changeset.Edit{changeset.Insert(span.Start, mark)}, escapes(note, span, mark, false)...)
	return append(edits, changeset.Insert(span.End, mark))
}

// isWrappedInQuotes tells "say "hi" first" from "this" or "that".
func isWrappedInQuotes(value string) bool {
	mark := value[0]
	if len(value) < 3 || mark != '"' && mark != '\'' || value[len(value)-1] != mark {
		return false
	}
	next := 1 + strings.IndexByte(value[1:], mark)
	return next == len(value)-1 || !strings.ContainsAny(value[next+1:next+2], " ,:;")
}

// escapes returns the insertions that let the text in span stand between two marks.
// With keepEscaped, a mark or backslash that is escaped already stays as it is.
func escapes(note *memory.File, span memory.Span, mark string, keepEscaped bool) []changeset.Edit {
	escape := `\`
	if mark == "'" {
		escape = "'"
	}
	var edits []changeset.Edit
	for i := span.Start; i < span.End; i++ {
		rest := note.Text[i:span.End]
		isEscaped := strings.HasPrefix(rest, escape+mark) || strings.HasPrefix(rest, escape+escape) ||
			mark == `"` && strings.HasPrefix(rest, `\/`)
		switch {
		case keepEscaped && isEscaped:
			i++
		case rest[:1] == mark || rest[:1] == escape:
			edits = append(edits, changeset.Insert(i, escape))
		}
	}
	return edits
}
