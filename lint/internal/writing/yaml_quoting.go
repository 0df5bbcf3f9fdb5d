package writing

import (
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/memory"
)

// QuoteValue returns the edits that turn the text in span into a quoted YAML string. It only inserts, so no character
// is lost and no masked secret is written back.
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

// isWrappedInQuotes reports whether a value is one quoted string, as "say "hi" first" is and "this" or "that" is not.
func isWrappedInQuotes(value string) bool {
	mark := value[0]
	if len(value) < 3 || mark != '"' && mark != '\'' || value[len(value)-1] != mark {
		return false
	}
	next := 1 + strings.IndexByte(value[1:], mark)
	return next == len(value)-1 || !strings.ContainsAny(value[next+1:next+2], " ,:;")
}

// escapes returns the insertions needed to put the text in span between two quote marks. If keepEscaped is set,
// existing escapes are left alone.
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
