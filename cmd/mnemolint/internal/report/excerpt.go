package report

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint/memory"
)

const (
	// excerptWidth is the width of an excerpt in terminal columns. At most leadWidth columns come before the finding.
	excerptWidth = 100
	leadWidth    = 40
	// reach is how many bytes around the finding are examined in a very long line.
	reach = 600
)

// excerpt returns the line where span starts, clipped around it, with the
// indent and the width of its underline in terminal columns.
func excerpt(file *memory.File, span memory.Span) (source string, indent, width int) {
	if file.SharesLineWithSecret(memory.Span{Start: span.Start, End: span.Start}) {
		return "", 0, 0
	}
	from := characterStart(file.Text, span.Start-reach)
	to := characterStart(file.Text, span.Start+reach)
	from += strings.LastIndexByte(file.Text[from:span.Start], '\n') + 1
	if end := strings.IndexByte(file.Text[span.Start:to], '\n'); end >= 0 {
		to = span.Start + end
	}
	to = max(span.Start, from+len(strings.TrimRight(file.Text[from:to], " \t\r")))
	// A finding at the frontmatter's opening dashes is about the whole file, so that line is not shown.
	line := file.Text[from:to]
	if line == "" || line == "---" && from == 0 {
		return "", 0, 0
	}

	printable := func(start, end int) string {
		return escape.Text(strings.ReplaceAll(file.Text[start:end], "\t", "    "))
	}
	end := min(span.End, to)
	before := printable(from, span.Start)
	marked := printable(span.Start, end)
	after := printable(end, to)
	if display.Width(before+marked) > excerptWidth && display.Width(before) > leadWidth {
		before = "…" + lastColumns(before, leadWidth-1)
	}
	source = display.Clip(before+marked+after, excerptWidth)
	return escape.Text(source), display.Width(before), max(1,
		min(display.Width(marked), display.Width(source)-display.Width(before)))
}

// lastColumns returns the longest end of text that fits in width.
func lastColumns(text string, width int) string {
	excess := display.Width(text) - width
	graphemes := displaywidth.StringGraphemes(text)
	for excess > 0 && graphemes.Next() {
		excess -= graphemes.Width()
		text = text[len(graphemes.Value()):]
	}
	return text
}

func characterStart(text string, offset int) int {
	offset = min(max(offset, 0), len(text))
	for offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset++
	}
	return offset
}

// Excerpt returns the line where a finding starts, clipped around it, or "" if it must not be shown.
func Excerpt(finding Finding) string {
	source, _, _ := excerpt(finding.File, finding.Span)
	return source
}
