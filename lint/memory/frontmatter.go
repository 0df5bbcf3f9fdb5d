package memory

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/adrg/frontmatter"
)

// Frontmatter is the YAML block at the top of a file.
type Frontmatter struct {
	// Span runs from the opening dashes to the start of the body. It is empty
	// if there is no block, and starts past 0 if blank lines come first.
	Span
	// Fields holds the top-level keys, and those one level down as
	// "metadata.type". Broken YAML still gives those that can be recovered.
	Fields []Field
	// Faults says what is wrong with the YAML.
	Faults []Fault
}

// Field is one key of the frontmatter.
type Field struct {
	Key string
	// Value is the text of a scalar; it is "" for null, a list or a mapping.
	Value string
	// Plain is set for a scalar without quotes, Nested for a list or a mapping.
	Plain, Nested bool
	KeySpan       Span
	// ValueSpan includes the quotes, if any.
	ValueSpan Span
}

// Fault is one error in the frontmatter.
type Fault struct {
	Span
	Kind FaultKind
	// Key is the field at fault, if it is known.
	Key string
	// Detail is the YAML parser's error message.
	Detail string
}

// FaultKind tells faults apart.
type FaultKind uint8

// The kinds of fault.
const (
	// InvalidYAML is any fault that no other kind describes.
	InvalidYAML FaultKind = iota
	// BrokenValue is a value that needs quotes; the fault's span covers it.
	BrokenValue
	// Unclosed is a block without its closing dashes.
	Unclosed
	// RepeatedKey is the second use of a key.
	RepeatedKey
	// NotMapping is a block that holds prose or a list in place of keys.
	NotMapping
	// SecondHeader is another block right after the first; the fault's span covers its opening dashes.
	SecondHeader
)

// Field returns the first field with the given key.
func (f *Frontmatter) Field(key string) (Field, bool) {
	for i := range f.Fields {
		if f.Fields[i].Key == key {
			return f.Fields[i], true
		}
	}
	return Field{}, false
}

const fence = "---"

// parseFrontmatter returns the offset at which the markdown starts.
func (f *File) parseFrontmatter() (body int, err error) {
	opening := trimSpan(f.Text, Span{0, len(f.Text)}).Start
	if strings.TrimSpace(f.Text[opening:lineEnd(f.Text, opening)]) != fence {
		return 0, nil
	}
	start := nextLine(f.Text, opening)
	front := Frontmatter{Span: Span{Start: opening}}

	end, closed := findClosingFence(f.Text, start)
	if closed {
		front.End = nextLine(f.Text, end)
		if err := front.decode(f.Text, Span{start, end}); err != nil {
			return 0, err
		}
		// If the dashes come after a paragraph of prose, they are a horizontal rule and do not close the frontmatter.
		closed = len(front.Faults) == 0 || !proseFollowsFields(f.Text, Span{start, end})
	}
	if !closed {
		end = endOfFields(f.Text, start)
		front = Frontmatter{Span: Span{opening, end}}
		if err := front.decode(f.Text, Span{start, end}); err != nil {
			return 0, err
		}
		front.Faults = []Fault{{Span: Span{opening, opening + len(fence)}, Kind: Unclosed}}
	}

	brokenWithoutFields := len(front.Faults) > 0 && len(front.Fields) == 0
	// In an index, text between two "---" lines counts as frontmatter only if it is valid YAML,
	// or has a field and no entry.
	brokenWithEntries := len(front.Faults) > 0 && strings.Contains(f.Slice(front.Span), "](")
	if f.Kind == Index && (brokenWithoutFields || brokenWithEntries || !closed) {
		return 0, nil
	}
	if closed && f.Kind != Index && !brokenWithoutFields {
		front.addSecondHeader(f.Text)
	}
	f.Frontmatter = front
	if brokenWithoutFields {
		return start, nil
	}
	return front.End, nil
}

var blockReaders = sync.Pool{New: func() any { return bufio.NewReader(nil) }}

// findClosingFence returns the offset of the line that closes a block whose
// content begins at start.
func findClosingFence(text string, start int) (end int, found bool) {
	// The library only finds the block. It is decoded separately, since invalid YAML must still yield its fields.
	format := frontmatter.NewFormat(fence, fence, func(content []byte, _ any) error {
		end += len(content)
		return nil
	})
	limit := nextLine(text, min(len(text), start+maxFrontmatterSize))
	// Pass the library only the start of the file, since it copies everything after the block.
	sure := strings.Index(text[start:limit], "\n"+fence+"\n")
	if sure >= 0 {
		limit = nextLine(text, start+sure+1)
	}
	block := blockReaders.Get().(*bufio.Reader)
	defer blockReaders.Put(block)
	for end = start; end < limit; end = nextLine(text, end) {
		block.Reset(io.MultiReader(strings.NewReader(fence+"\n"), strings.NewReader(text[end:limit])))
		_, err := frontmatter.MustParse(block, nil, format)
		if err != nil {
			break
		}
		// The library also stops at indented dashes, which belong to a block scalar.
		if text[end] == '-' {
			return end, true
		}
	}
	return 0, false
}

// endOfFields returns where a block that is never closed ends: at its first line that is no field.
func endOfFields(text string, start int) int {
	end := start
	for end < len(text) {
		line := text[end:lineEnd(text, end)]
		continues := end > start && strings.TrimSpace(line) != "" && (line[0] == ' ' || line[0] == '\t')
		_, isField := splitField(line)
		if !isField && !continues {
			break
		}
		end = nextLine(text, end)
	}
	return end
}

// proseFollowsFields reports whether the fields in block are followed by a blank line and then by prose.
func proseFollowsFields(text string, block Span) bool {
	end := endOfFields(text[:block.End], block.Start)
	if end == block.Start || strings.TrimSpace(text[end:lineEnd(text, end)]) != "" {
		return false
	}
	for line := range strings.Lines(text[end:block.End]) {
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		_, isField := splitField(line)
		return !isField && line[0] != ' '
	}
	return false
}

// addSecondHeader extends the frontmatter over a second block that follows it, blank lines aside. Some tools put a stub
// of their own above a note's real header, so the second block's fields win. Prose between two rules is not a header.
func (f *Frontmatter) addSecondHeader(text string) {
	opening := trimSpan(text, Span{f.End, len(text)}).Start
	if strings.TrimSpace(text[opening:lineEnd(text, opening)]) != fence {
		return
	}
	start := nextLine(text, opening)
	end, closed := findClosingFence(text, start)
	var second Frontmatter
	if !closed || proseFollowsFields(text, Span{start, end}) {
		return
	}
	err := second.decode(text, Span{start, end})
	isNoteField := func(field Field) bool {
		return slices.Contains([]string{"name", "description", "type", "metadata"}, field.Key)
	}
	if err != nil || !slices.ContainsFunc(second.Fields, isNoteField) {
		return
	}
	f.Fields = slices.DeleteFunc(f.Fields, func(field Field) bool {
		_, isReplaced := second.Field(field.Key)
		_, isNestedNow := second.Field("metadata." + field.Key)
		return isReplaced || isNestedNow
	})
	f.Fields = append(f.Fields, second.Fields...)
	f.Faults = append(f.Faults, Fault{Span: Span{opening, opening + len(fence)}, Kind: SecondHeader})
	f.End = nextLine(text, end)
}
