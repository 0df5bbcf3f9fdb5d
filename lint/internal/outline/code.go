package outline

import (
	"regexp"
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// Verbatim returns, in order, what markdown leaves as it is written: code blocks, the insides of
// code spans, and comments.
func Verbatim(file *memory.File) []memory.Span {
	var spans []memory.Span
	for _, block := range file.Blocks {
		if block.IsCode() {
			spans = append(spans, block.Span)
		} else {
			spans = appendCodeSpans(spans, file, block.Span)
		}
	}
	spans = append(slices.DeleteFunc(spans, func(span memory.Span) bool {
		return memory.Within(file.Comments, span.Start)
	}), file.Comments...)
	slices.SortFunc(spans, func(a, b memory.Span) int { return a.Start - b.Start })
	return spans
}

var backticks = regexp.MustCompile("`+")

func appendCodeSpans(spans []memory.Span, file *memory.File, block memory.Span) []memory.Span {
	var opening []int
	for _, run := range backticks.FindAllStringIndex(file.Slice(block), -1) {
		if opening == nil {
			opening = run
		} else if run[1]-run[0] == opening[1]-opening[0] {
			spans = append(spans, memory.Span{Start: block.Start + opening[1], End: block.Start + run[0]})
			opening = nil
		}
	}
	return spans
}

// matchesInBody returns the offsets of a pattern's groups wherever it matches in the body, outside code and comments.
func matchesInBody(file *memory.File, pattern *regexp.Regexp) [][]int {
	matches := pattern.FindAllStringSubmatchIndex(file.Text, -1)
	if matches == nil {
		return nil
	}
	verbatim := Verbatim(file)
	return slices.DeleteFunc(matches, func(match []int) bool {
		return match[0] < file.Frontmatter.End || memory.Within(verbatim, match[0])
	})
}

var htmlTag = regexp.MustCompile(`<(/?)([a-zA-Z][a-zA-Z0-9]*)(\s[^<>]*)?>`)

// Elements returns the span of each HTML element in a file. An unclosed tag is treated as a placeholder such as <name>,
// unless it is a block-level tag.
func Elements(file *memory.File) []memory.Span {
	var elements []memory.Span
	open := map[string][]int{}
	for _, tag := range matchesInBody(file, htmlTag) {
		name := strings.ToLower(file.Text[tag[4]:tag[5]])
		starts := open[name]
		if tag[2] == tag[3] {
			open[name] = append(starts, tag[0])
		} else if len(starts) > 0 {
			elements = append(elements, memory.Span{Start: starts[len(starts)-1], End: tag[1]})
			open[name] = starts[:len(starts)-1]
		}
	}
	for _, start := range slices.Concat(open["details"], open["div"], open["blockquote"]) {
		if file.Line(start).Start == start {
			elements = append(elements, memory.Span{Start: start, End: len(file.Text)})
		}
	}
	return elements
}

// CodeSpans returns the insides of the code spans in a span of prose.
func CodeSpans(file *memory.File, prose memory.Span) []memory.Span {
	return appendCodeSpans(nil, file, prose)
}
