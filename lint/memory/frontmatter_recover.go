package memory

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/yaml12"

	"go.yaml.in/yaml/v3"
)

// fieldLine is a line of the shape "key: value", in offsets from the line's start.
type fieldLine struct {
	key        Span
	valueStart int
	// spaced is false for "key:value" and other separators that YAML rejects.
	spaced bool
}

func splitField(line string) (fieldLine, bool) {
	start := len(line) - len(strings.TrimLeft(line, " \t"))
	length := strings.IndexFunc(line[start:], func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' && r != '.'
	})
	if length <= 0 || line[start] == '-' {
		return fieldLine{}, false
	}
	afterKey := strings.TrimLeft(line[start+length:], " ")
	colon, size := utf8.DecodeRuneInString(afterKey)
	rest := afterKey[size:]
	if colon != ':' && colon != '：' || strings.HasPrefix(rest, "//") {
		return fieldLine{}, false
	}
	return fieldLine{
		key:        Span{start, start + length},
		valueStart: len(line) - len(strings.TrimLeft(rest, " \t\u00a0")),
		spaced:     colon == ':' && (rest == "" || strings.ContainsRune(" \t\r\n", rune(rest[0]))),
	}, true
}

// recoverFields parses invalid YAML one field at a time, so that one broken value does not hide the other fields. cause
// is nil if the block is valid but not a mapping.
func (f *Frontmatter) recoverFields(text string, block Span, cause error) {
	f.recoverLevel(text[:block.End], block.Start, "")
	switch {
	case len(f.Fields) == 0:
		first := trimSpan(text, block).Start
		f.Faults = []Fault{{Span: trimSpan(text, Span{first, lineEnd(text, first)}), Kind: NotMapping}}
	case len(f.Faults) == 0:
		line, detail := explainYAMLError(cause)
		start := block.Start
		for ; line > 1 && nextLine(text, start) < block.End; line-- {
			start = nextLine(text, start)
		}
		f.Faults = []Fault{{Span: trimSpan(text, Span{start, lineEnd(text, start)}), Detail: detail}}
	}
}

// recoverLevel reads the fields from start to the end of text.
func (f *Frontmatter) recoverLevel(text string, start int, prefix string) {
	afterStrayLine := false
	for start < len(text) {
		line := text[start:lineEnd(text, start)]
		content := strings.TrimSpace(line)
		if content == "" || content[0] == '#' {
			start = nextLine(text, start)
			continue
		}
		chunk := Span{start, endOfValue(text, start)}
		start = chunk.End
		root, err := yaml12.Parse(text[chunk.Start:chunk.End])
		field, isField := splitField(line)
		switch {
		case err == nil && root != nil && root.Kind == yaml.MappingNode:
			f.addMapping(newYAMLText(text, chunk), root, prefix)
		case isField:
			start = f.recoverField(text, chunk, field, prefix, err)
		case !afterStrayLine:
			stray := trimSpan(text, Span{chunk.Start, chunk.Start + len(line)})
			f.Faults = append(f.Faults, Fault{Span: stray, Detail: `this line is not of the form "key: value"`})
		}
		afterStrayLine = !isField
	}
}

// endOfValue returns the end of the line at start and of the lines that continue it.
func endOfValue(text string, start int) int {
	indent := indentOf(text[start:])
	end := nextLine(text, start)
	for next := end; next < len(text); next = nextLine(text, next) {
		line := text[next:lineEnd(text, next)]
		if strings.TrimSpace(line) == "" {
			continue
		}
		own := indentOf(line)
		if own < indent || own == indent && !strings.HasPrefix(line[own:], "- ") {
			break
		}
		end = nextLine(text, next)
	}
	return end
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// recoverField reads a field that is broken even on its own, and returns where the next one starts.
func (f *Frontmatter) recoverField(text string, chunk Span, line fieldLine, prefix string, cause error) (resume int) {
	resume = chunk.End
	key := Span{chunk.Start + line.key.Start, chunk.Start + line.key.End}
	field := Field{Key: prefix + text[key.Start:key.End], KeySpan: key}
	firstLine := trimSpan(text, Span{chunk.Start + line.valueStart, lineEnd(text, chunk.Start)})
	below := nextLine(text, chunk.Start)
	fault := Fault{Span: Span{key.Start, max(key.End, firstLine.End)}, Key: field.Key}
	_, fault.Detail = explainYAMLError(cause)
	next, _ := splitField(text[below:chunk.End])
	opensNothing := firstLine.Start == firstLine.End

	switch {
	case opensNothing && next.spaced && prefix == "":
		field.Nested, field.ValueSpan = true, firstLine
		f.Fields = append(f.Fields, field)
		f.recoverLevel(text[:chunk.End], below, field.Key+".")
		return resume
	case !line.spaced:
		fault.Detail = "a key needs a plain colon and a plain space after it"
		field.ValueSpan = firstLine
	case strings.Contains(text[chunk.Start:key.Start], "\t"):
		fault.Detail = "YAML is indented with spaces, not tabs"
		field.ValueSpan = firstLine
	case next.spaced && !opensNothing:
		// The next line is a wrongly indented field, and not a continuation of this value.
		field.ValueSpan = firstLine
		fault.Span = trimSpan(text, Span{below, lineEnd(text, below)})
		fault.Detail = "this line is indented as if it continued the value above"
		resume = below
	default:
		field.ValueSpan = withoutComment(text, trimSpan(text, Span{firstLine.Start, chunk.End}))
		value := text[field.ValueSpan.Start:field.ValueSpan.End]
		isList := opensNothing && strings.HasPrefix(value, "-")
		if !isList && needsQuotes(value) {
			fault.Kind, fault.Span = BrokenValue, field.ValueSpan
		}
	}
	field.Value = unwrap(strings.Join(strings.Fields(text[field.ValueSpan.Start:field.ValueSpan.End]), " "))
	f.Fields = append(f.Fields, field)
	f.Faults = append(f.Faults, fault)
	return resume
}

// withoutComment strips a comment that follows two spaces. After one space, a "#" in a broken
// value is more likely part of the sentence.
func withoutComment(text string, value Span) Span {
	i := strings.Index(text[value.Start:value.End], "  # ")
	if i >= 0 && lineEnd(text, value.Start+i) >= value.End {
		return trimSpan(text, Span{value.Start, value.Start + i})
	}
	return value
}

// needsQuotes reports whether quoting would fix a value. It would change the meaning of a
// malformed list, mapping or block scalar.
func needsQuotes(value string) bool {
	if value == "" || strings.ContainsFunc(value, isForbiddenInYAML) {
		return false
	}
	firstLine, _, multiline := strings.Cut(value, "\n")
	switch value[0] {
	case '[':
		return strings.Contains(value, "]") && !strings.HasSuffix(value, "]")
	case '{':
		return strings.Contains(value, "}") && !strings.HasSuffix(value, "}")
	case '|', '>':
		return len(strings.TrimSpace(firstLine)) > len(">2-")
	case '-':
		return !multiline
	case '*':
		return strings.Contains(value, " ")
	}
	return true
}

func isForbiddenInYAML(r rune) bool {
	return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r' || r == '\ufffe' || r == '\uffff'
}

func unwrap(value string) string {
	if len(value) >= 2 && (value[0] == '"' || value[0] == '\'') && value[len(value)-1] == value[0] {
		return value[1 : len(value)-1]
	}
	return value
}

// explainYAMLError splits "yaml: line 3: cause" into its parts.
func explainYAMLError(err error) (line int, detail string) {
	if err == nil {
		return 1, "the block is not a mapping of keys to values"
	}
	detail = strings.TrimPrefix(err.Error(), "yaml: ")
	_, scanErr := fmt.Sscanf(detail, "line %d:", &line)
	if scanErr == nil {
		_, detail, _ = strings.Cut(detail, ": ")
	}
	return line, detail
}
