// Package display prepares note text for the screen: it colours it, clips it, and hides secrets.
package display

import (
	"strings"

	"github.com/clipperhouse/displaywidth"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Withheld is printed in place of a line that holds a secret.
const Withheld = "(not shown: it holds a secret)"

// Width returns how many terminal columns text takes.
func Width(text string) int { return displaywidth.String(text) }

// Clip cuts text to a number of terminal columns.
func Clip(text string, width int) string { return displaywidth.TruncateString(text, width, "…") }

// Description returns a note's description on one line, unless it holds a secret.
func Description(note *memory.File) string {
	field, found := note.Frontmatter.Field("description")
	if found && note.SharesLineWithSecret(field.ValueSpan) {
		return Withheld
	}
	return note.WholeValue("description")
}

// Lines returns the lines of a span, escaped for printing. A line that holds a secret is replaced by Withheld.
func Lines(file *memory.File, span memory.Span) []string {
	var lines []string
	for line := range strings.Lines(file.Slice(span)) {
		text := strings.TrimRight(line, "\r\n")
		if file.SharesLineWithSecret(memory.Span{Start: span.Start, End: span.Start}) {
			text = Withheld
		}
		lines = append(lines, escape.Text(strings.ReplaceAll(text, "\t", "    ")))
		span.Start += len(line)
	}
	return lines
}

// Passage returns a span on one line, or Withheld if it shares a line with a secret. It is not yet escaped.
func Passage(file *memory.File, span memory.Span) string {
	if file.SharesLineWithSecret(span) {
		return Withheld
	}
	return wording.OneLine(file.Slice(span))
}
