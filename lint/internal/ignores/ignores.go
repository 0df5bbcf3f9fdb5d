// Package ignores reads and writes ignore comments. It is the only place that knows their syntax.
package ignores

import (
	"slices"
	"strings"
	"unicode"

	"mnemolint/lint/memory"
)

const (
	lineKeyword = "mnemolint-ignore"
	fileKeyword = "mnemolint-ignore-file"
)

// Comment is an ignore comment in a file.
type Comment struct {
	memory.Span
	// Patterns holds the rule names, or patterns such as "index-*". It may be empty.
	Patterns []string
	// WholeFile is set if it covers the file. Otherwise it covers its own lines and the next one.
	WholeFile bool
}

// In returns a file's ignore comments, in order. Text in code is not a comment.
func In(file *memory.File) []Comment {
	var found []Comment
	for _, span := range file.Comments {
		text := strings.TrimSuffix(strings.TrimPrefix(file.Slice(span), "<!--"), "-->")
		words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		if len(words) == 0 || words[0] != lineKeyword && words[0] != fileKeyword {
			continue
		}
		reason := slices.IndexFunc(words, startsReason)
		if reason >= 0 {
			words = words[:reason]
		}
		found = append(found, Comment{Span: span, Patterns: words[1:], WholeFile: words[0] == fileKeyword})
	}
	return found
}

// startsReason also accepts the dashes into which word processors turn two hyphens.
func startsReason(word string) bool {
	return strings.HasPrefix(word, "--") || word == "—" || word == "–"
}

// Lines returns the numbers of the first and last line that a comment covers, unless it covers the whole file.
func (c Comment) Lines(file *memory.File) (first, last int) {
	return file.Position(c.Start).Line, file.Position(c.End).Line + 1
}

// StandsAlone reports whether there is no other text on the comment's lines.
func (c Comment) StandsAlone(file *memory.File) bool {
	lines := memory.Span{Start: file.Line(c.Start).Start, End: file.Line(c.End).End}
	return strings.TrimSpace(file.Slice(lines)) == file.Slice(c.Span)
}

// Text returns what goes between the brackets of a new comment. reason may be empty.
func Text(rule, reason string, wholeFile bool) string {
	text := lineKeyword + " " + rule
	if wholeFile {
		text = fileKeyword + " " + rule
	}
	if reason != "" {
		text += " -- " + reason
	}
	return text
}
