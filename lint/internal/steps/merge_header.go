package steps

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v2"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// notCarriedOver holds the frontmatter keys, other than bookkeeping, that a merge does not copy as they are.
var notCarriedOver = []string{"name", "type", "pinned"}

// joinHeaders adds a note's pin, comments and fields to the target's frontmatter. It returns
// whatever does not fit there as paragraphs.
func (m *merging) joinHeaders(note, into *memory.File) (paragraphs []string) {
	var added []string
	hasHeader := into.Frontmatter.End > 0 && writing.HasSoundFrontmatter(into)
	for _, field := range note.Frontmatter.Fields {
		key := strings.TrimPrefix(field.Key, "metadata.")
		value := outline.ValueOf(note, field)
		theirs, shared := into.Frontmatter.Field(key)
		if !shared {
			theirs, shared = into.Frontmatter.Field("metadata." + key)
		}
		isChild := field.Key == key && note.Position(field.KeySpan.Start).Column > 1
		written := note.Unmasked(memory.Span{Start: field.KeySpan.Start, End: value.End})
		switch {
		case key == "description":
			text := descriptionOf(note, field)
			if !strings.Contains(wording.OneLine(into.Text+" "+note.Text[note.Frontmatter.End:]), text) {
				paragraphs = append(paragraphs, text)
			}
		case key == "name" && strings.Contains(field.Value, " ") &&
			!saysNothingNew(field.Value, m.heading+note.Text[note.Frontmatter.End:]+into.Text):
			paragraphs = append(paragraphs, "**"+descriptionOf(note, field)+"**")
		case isChild, outline.IsBookkeeping(field.Key), slices.Contains(notCarriedOver, key),
			shared && !field.Nested && !theirs.Nested && theirs.Value == field.Value:
		case hasHeader && !shared:
			indent := note.Text[note.Line(field.KeySpan.Start).Start:field.KeySpan.Start]
			added = append(added, strings.ReplaceAll(written, "\n"+indent, "\n"))
		case !hasHeader || !m.joinLists(note, field, into, theirs):
			paragraphs = append(paragraphs, wording.OneLine(written))
		}
	}
	for _, comment := range headerComments(note) {
		switch {
		case strings.Contains(into.Slice(into.Frontmatter.Span)+strings.Join(slices.Concat(added, paragraphs),
			""), comment):
		case hasHeader:
			added = append(added, comment)
		default:
			paragraphs = append(paragraphs, "<!-- "+comment+" -->")
		}
	}
	if note.Pinned() && !into.Pinned() && writing.HasSoundFrontmatter(into) {
		for _, edit := range writing.SetField(into, "pinned", "true") {
			m.Pending.Replace(into, edit.Span, edit.Text)
		}
	}
	for _, line := range added {
		m.Pending.Edit(into, changeset.Insert(outline.ClosingFence(into),
			outline.WithNewline(line+"\n", into.Newline())))
	}
	return paragraphs
}

// descriptionOf returns a field's unmasked value on one line. A value that YAML would reject or
// truncate is taken literally.
func descriptionOf(note *memory.File, field memory.Field) string {
	written := note.Unmasked(outline.ValueOf(note, field))
	var decoded struct{ Value string }
	_, cut := note.CutValue(field.Key)
	if cut || yaml.Unmarshal([]byte("value:"+written), &decoded) != nil {
		decoded.Value = written
	}
	return wording.OneLine(decoded.Value)
}

var yamlComment = regexp.MustCompile(`(?m)(?:^[ \t]*|[ \t])(#[^\r\n]*)`)

func headerComments(note *memory.File) (comments []string) {
	for _, match := range yamlComment.FindAllStringSubmatchIndex(note.Text[:note.Frontmatter.End], -1) {
		holdsMatch := func(field memory.Field) bool {
			return !field.Nested && field.ValueSpan.Contains(match[2])
		}
		if !slices.ContainsFunc(note.Frontmatter.Fields, holdsMatch) {
			comments = append(comments, note.Unmasked(memory.Span{Start: match[2], End: match[3]}))
		}
	}
	return comments
}

// joinLists adds to the target's list field the items that it lacks. It reports false if either
// field is not a simple list.
func (m *merging) joinLists(note *memory.File, field memory.Field, into *memory.File, theirs memory.Field) bool {
	own, ownIsSimple := outline.ItemsOf(note, field)
	present, presentIsSimple := outline.ItemsOf(into, theirs)
	if !ownIsSimple || !presentIsSimple || !field.Nested && !theirs.Nested {
		return false
	}
	bare := func(item string) string { return strings.Trim(item, `"'`) }
	var items []string
	for _, span := range own {
		isSameItem := func(other memory.Span) bool {
			return bare(into.Slice(other)) == bare(note.Slice(span))
		}
		if !slices.ContainsFunc(present, isSameItem) {
			items = append(items, note.Unmasked(span))
		}
	}
	value := outline.ValueOf(into, theirs)
	if len(present) > 0 && strings.HasPrefix(strings.TrimSpace(into.Slice(into.Line(present[0].Start))), "- ") {
		bullet := into.Newline() + into.Text[into.Line(present[0].Start).Start:present[0].Start]
		m.Pending.Edit(into, changeset.Insert(value.End, strings.Join(append([]string{""}, items...), bullet)))
		return true
	}
	for i, span := range present {
		items = slices.Insert(items, i, into.Unmasked(span))
	}
	for i, item := range items {
		if item == bare(item) && strings.ContainsAny(item, ",[]{}#") {
			items[i] = strconv.Quote(item)
		}
	}
	if !strings.Contains(into.Slice(value), " #") && len(items) > len(present) {
		m.Pending.Edit(into, changeset.Edit{Span: value, Text: " [" + strings.Join(items, ", ") + "]"})
		return true
	}
	return len(items) == len(present)
}
