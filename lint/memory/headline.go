package memory

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/wording"
)

// CutValue returns the span of a field's intended value, if YAML truncates it at a "#" such as " #12".
func (f *File) CutValue(key string) (whole Span, cut bool) {
	field, found := f.Frontmatter.Field(key)
	if !found || !field.Plain {
		return whole, false
	}
	comment := trimSpan(f.Text, Span{field.ValueSpan.End, lineEnd(f.Text, field.ValueSpan.End)})
	rest, isComment := strings.CutPrefix(f.Slice(comment), "#")
	next, _ := utf8.DecodeRuneInString(rest)
	if !isComment || rest == "" || unicode.IsSpace(next) {
		return whole, false
	}
	if field.ValueSpan.Start == field.ValueSpan.End {
		return comment, true
	}
	return Span{field.ValueSpan.Start, comment.End}, true
}

// WholeValue returns a field's value on one line, and whole even where YAML cuts it.
func (f *File) WholeValue(key string) string {
	whole, cut := f.CutValue(key)
	if cut {
		return wording.OneLine(f.Slice(whole))
	}
	return wording.OneLine(f.value(key))
}

// Title returns a display title for a note: its name if that is readable text, else its heading,
// else its name or file name with spaces.
func (f *File) Title() string {
	name := f.WholeValue("name")
	if strings.Contains(name, " ") {
		return name
	}
	if len(f.Blocks) > 0 && f.Blocks[0].Kind == Heading && f.Blocks[0].Level == 1 {
		return wording.OneLine(f.Slice(f.Blocks[0].Span))
	}
	slug := WithoutTypePrefix(cmp.Or(name, f.Stem()))
	words := cmp.Or(wording.OneLine(strings.NewReplacer("-", " ", "_", " ").Replace(slug)), slug)
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}
