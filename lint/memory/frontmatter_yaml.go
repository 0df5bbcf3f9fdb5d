package memory

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/internal/yaml12"

	"go.yaml.in/yaml/v3"
)

// decode parses the YAML in block. It returns an error only if a size or nesting limit is exceeded.
func (f *Frontmatter) decode(text string, block Span) error {
	if block.End-block.Start > maxFrontmatterSize {
		return errFrontmatterTooLarge
	}

	root, err := yaml12.Parse(text[block.Start:block.End])
	switch {
	case err != nil && strings.Contains(err.Error(), "exceeded max depth"), depth(root) > maxNesting:
		return errYAMLTooDeep
	case err != nil:
		f.recoverFields(text, block, err)
	case root == nil:
	case root.Kind == yaml.MappingNode:
		f.addMapping(newYAMLText(text, block), root, "")
	default:
		f.recoverFields(text, block, nil)
	}
	f.findRepeatedKeys()
	return nil
}

func depth(node *yaml.Node) int {
	if node == nil || node.Kind != yaml.MappingNode && node.Kind != yaml.SequenceNode {
		return 0
	}
	deepest := 0
	for _, child := range node.Content {
		deepest = max(deepest, depth(child))
	}
	return deepest + 1
}

func (f *Frontmatter) addMapping(source *yamlText, mapping *yaml.Node, prefix string) {
	f.Fields = slices.Grow(f.Fields, len(mapping.Content)/2+1)
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		value := mapping.Content[i+1]
		if key.Kind != yaml.ScalarNode {
			continue
		}
		field := Field{Key: prefix + key.Value, KeySpan: source.span(key), ValueSpan: source.span(value)}
		resolved := value
		if value.Alias != nil {
			resolved = value.Alias
		}
		field.Nested = resolved.Kind != yaml.ScalarNode
		field.Plain = value.Kind == yaml.ScalarNode && value.Style == 0 && value.Anchor == ""
		if !field.Nested && resolved.Tag != "!!null" {
			field.Value = resolved.Value
		}
		f.Fields = append(f.Fields, field)
		if prefix == "" && value.Kind == yaml.MappingNode {
			f.addMapping(source, value, key.Value+".")
		}
	}
}

// findRepeatedKeys records a fault for each duplicate key, which the YAML library does not check
// when decoding into a node.
func (f *Frontmatter) findRepeatedKeys() {
	seen := make(map[string]bool, 8)
	repeatedParent := "\n"
	for _, field := range f.Fields {
		if seen[field.Key] && !strings.HasPrefix(field.Key, repeatedParent) {
			f.Faults = append(f.Faults, Fault{Span: field.KeySpan, Kind: RepeatedKey, Key: field.Key})
			repeatedParent = field.Key + "."
		}
		seen[field.Key] = true
	}
}

// yamlText turns the library's lines and character columns into byte spans.
// It moves forward only, as the nodes come in order.
type yamlText struct {
	text   string
	offset int
	at     Position
}

func newYAMLText(text string, block Span) *yamlText {
	return &yamlText{text: text[:block.End], offset: block.Start, at: Position{1, 1}}
}

func (y *yamlText) seek(line, column int) int {
	for y.offset < len(y.text) && (y.at.Line < line || y.at.Line == line && y.at.Column < column) {
		r, size := utf8.DecodeRuneInString(y.text[y.offset:])
		y.offset += size
		y.at.Column++
		loneReturn := r == '\r' && !strings.HasPrefix(y.text[y.offset:], "\n")
		if r == '\n' || loneReturn || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			y.at = Position{y.at.Line + 1, 1}
		}
	}
	return y.offset
}

func (y *yamlText) span(node *yaml.Node) Span {
	start := y.seek(node.Line, node.Column)
	rest := y.text[start:]
	if node.Kind == yaml.ScalarNode {
		quoted := node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
		if quoted && rest != "" && (rest[0] == '"' || rest[0] == '\'') {
			return Span{start, start + quotedLength(rest)}
		}
		length, ok := plainLength(rest, node.Value)
		if ok && node.Style == 0 {
			return Span{start, start + length}
		}
	}
	return trimSpan(y.text, Span{start, lineEnd(y.text, start)})
}

// plainLength returns how many bytes of text make up the plain scalar value, which may be folded over several lines.
func plainLength(text, value string) (int, bool) {
	if strings.HasPrefix(text, value) {
		return len(value), true
	}
	rest := text
	for word := range strings.FieldsSeq(value) {
		var found bool
		rest, found = strings.CutPrefix(strings.TrimSpace(rest), word)
		if !found {
			return 0, false
		}
	}
	return len(strings.TrimSpace(text)) - len(rest), true
}

// quotedLength returns the length of the quoted scalar that text starts with.
func quotedLength(text string) int {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return len(text)
}
