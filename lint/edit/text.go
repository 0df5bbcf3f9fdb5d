package edit

import (
	"errors"
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// withNewline returns text with each line end written as newline.
func withNewline(text, newline string) string {
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", newline)
	}
	return strings.NewReplacer("\r\n", newline, "\n", newline).Replace(text)
}

// trimBlankLines drops the blank lines at both ends of text, and its last line end. Indentation stays.
func trimBlankLines(text string) string {
	first := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	text = text[strings.LastIndexAny(text[:first], "\r\n")+1:]
	last := len(strings.TrimRight(text, " \t\r\n"))
	if end := strings.IndexAny(text[last:], "\r\n"); end >= 0 {
		return text[:last+end]
	}
	return text[:len(text)*count(last > 0)]
}

// endOfText returns the end of the last line before limit that is not blank.
func endOfText(file *memory.File, limit int) int {
	return min(limit, file.Line(len(strings.TrimRight(file.Text[:limit], " \t\r\n"))).End)
}

func checkAppendable(file *memory.File) error {
	if file.InFence(len(file.Text)) {
		return errors.New(file.Path + " ends inside a code fence that is never closed")
	}
	return Obstacle(file)
}

// appendBlock returns the edit that adds text at the end of a file, after a blank line.
func appendBlock(file *memory.File, text string) Edit {
	end := endOfText(file, len(file.Text))
	switch {
	case text == "":
	case end == 0:
		text += "\n"
	default:
		text = "\n\n" + withNewline(text, "\n")
	}
	return Insert(end, withNewline(text, file.Newline()))
}

// Comment returns the edit that adds an HTML comment to a file: at the end of the line
// that holds offset, or, if offset is negative, as a last line of its own.
func Comment(file *memory.File, offset int, text string) (Edit, error) {
	if offset < 0 {
		return appendBlock(file, "<!-- "+text+" -->"), checkAppendable(file)
	}
	return Insert(file.Line(offset).End, " <!-- "+text+" -->"), Obstacle(file)
}

// definitionsFor returns the lines, such as "[r]: kiln.md", that links by reference
// within spans need and that stand outside them. The spans are in order.
func definitionsFor(file *memory.File, spans []memory.Span) string {
	var lines []string
	for _, span := range spans {
		for _, link := range slices.Concat(file.LinksIn(span), file.Images) {
			if !span.Contains(link.Start) || link.TargetSpan.End == 0 || memory.Within(spans, link.TargetSpan.Start) {
				continue
			}
			if line := file.Unmasked(file.Line(link.TargetSpan.Start)); !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	if lines == nil {
		return ""
	}
	return strings.Repeat(file.Newline(), 2) + strings.Join(lines, file.Newline())
}
