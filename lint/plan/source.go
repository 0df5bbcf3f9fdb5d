package plan

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// The functions in this file inspect a plan's raw text, for things that the YAML library would silently drop.

// checkOneDocument refuses a second YAML document that holds anything but comments.
func checkOneDocument(text string) error {
	number := 0
	marker := 0
	hasContent := false
	for line := range strings.Lines(text) {
		number++
		isMarker := (strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...")) &&
			(len(line) == 3 || unicode.IsSpace(rune(line[3])))
		if isMarker {
			line = line[3:]
		}
		if isMarker && hasContent {
			marker = number
		}
		content := strings.TrimSpace(line)
		if content == "" || content[0] == '#' || !hasContent && content[0] == '%' {
			continue
		}
		if marker > 0 {
			return fmt.Errorf("line %d: a second YAML document starts here; a plan must be a single document", marker)
		}
		hasContent = true
	}
	return nil
}

// stepsKey matches the "steps" key and all that may stand before its value.
var stepsKey = regexp.MustCompile(`(?m)(?:^[ \t]*|[{,]\s*)["']?steps["']?\s*:(?:\s+|#.*)*`)

// countSteps counts a plan's steps without building them, which would take a hundred times the memory of the text.
func countSteps(text string) int {
	key := stepsKey.FindStringIndex(text)
	if key == nil {
		return 0
	}
	if strings.HasPrefix(text[key[1]:], "[") {
		return countFlowItems(text[key[1]:])
	}
	list := text[strings.LastIndexByte(text[:key[1]], '\n')+1:]
	bullet := list[:strings.IndexByte(list, '-')+1]
	if strings.TrimSpace(bullet) != "-" {
		return 0
	}
	return 1 + strings.Count(list, "\n"+bullet)
}

// countFlowItems counts the items of the list in brackets that text starts with.
func countFlowItems(text string) int {
	items, depth := 0, 0
	// previous is the last punctuation character outside quotes and comments, or any letter if a word came last.
	var previous byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c <= ' ' {
			continue
		}
		if c == '#' && text[i-1] <= ' ' {
			comment, _, _ := strings.Cut(text[i:], "\n")
			i += len(comment)
			continue
		}
		if depth == 1 && (previous == '[' || previous == ',') && c != ']' {
			items++
		}
		switch {
		case (c == '"' || c == '\'') && strings.IndexByte("[{,:'", previous) >= 0:
			i = closingQuote(text, i)
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
		if depth == 0 {
			break
		}
		previous = c
	}
	return items
}

func closingQuote(text string, opening int) int {
	for i := opening + 1; i < len(text); i++ {
		if text[i] == text[opening] {
			return i
		}
		if text[i] == '\\' && text[opening] == '"' {
			i++
		}
	}
	return len(text)
}

// freeTextKeys are the keys whose values are sentences, in which a "#" may well be meant as text.
var freeTextKeys = []string{"description", "title", "hook", "old", "new", "reason", "at", "section"}

// checkValue refuses a value that YAML would misread, and adds a notice for one that it may have cut.
func (p *parser) checkValue(key, value *yaml.Node) error {
	if value.Kind != yaml.ScalarNode || value.Style != 0 {
		return nil
	}
	if key.Style == yaml.DoubleQuotedStyle && value.Value == "null" {
		return at(value, fmt.Errorf("%q is null; give it text, or leave the key out", key.Value))
	}
	gap, comment := p.commentAfter(key, value)
	isFreeText := slices.Contains(freeTextKeys, key.Value)
	switch {
	case comment == "":
	case len(comment) > 1 && comment[1] != ' ' && comment[1] != '#':
		return at(key, errors.New(`YAML would cut this value at its "#"; put it in quotes`))
	case value.Value == "" && (strings.HasPrefix(comment, "##") || strings.Contains(gap, "\n")):
		return at(key, errors.New(`YAML would take this value, which starts with "#", for a comment; put it in quotes`))
	case gap == " " && isFreeText:
		const notice = `line %d: YAML reads all from " #" on as a comment; if it is part of %q, put the value in quotes`
		p.notices = append(p.notices, fmt.Sprintf(notice, key.Line, key.Value))
	}
	return nil
}

// commentAfter returns the comment that follows a plain value, and the white space before it.
// After an empty value it also takes a comment on the next line, if that is indented as the value would be.
func (p *parser) commentAfter(key, value *yaml.Node) (gap, comment string) {
	if key.Line > len(p.lineStarts) {
		return "", ""
	}
	rest := p.text[p.lineStarts[key.Line-1]:]
	for range key.Column - 1 {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	_, rest, _ = strings.Cut(rest, ":")
	for word := range strings.FieldsSeq(value.Value) {
		rest = strings.TrimPrefix(strings.TrimLeft(rest, " \t\r\n"), word)
	}
	text := strings.TrimLeft(rest, " \t\r\n")
	gap = rest[:len(rest)-len(text)]
	lineEnd := strings.LastIndexByte(gap, '\n')
	isOnLaterLine := lineEnd >= 0
	if !strings.HasPrefix(text, "#") || isOnLaterLine && (value.Value != "" || len(gap)-lineEnd <= key.Column) {
		return "", ""
	}
	comment, _, _ = strings.Cut(text, "\n")
	return gap, strings.TrimSpace(comment)
}
