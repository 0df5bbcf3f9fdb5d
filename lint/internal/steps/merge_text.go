package steps

import (
	"slices"
	"strconv"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// keepLabelsApart renames the labels of links and footnotes that the other note uses for something else.
func (m *merging) keepLabelsApart(note, into *memory.File) error {
	theirs := map[string]string{}
	taken := map[string]bool{}
	for _, definition := range outline.Definitions(into) {
		theirs[definition.Label.Key] = into.Text[definition.Label.End:definition.Lines.End]
	}
	for _, use := range slices.Concat(outline.LabelUses(into), outline.LabelUses(note)) {
		taken[use.Key] = true
	}
	renamed := map[string]string{}
	var repeated []memory.Span
	for _, definition := range outline.Definitions(note) {
		key := definition.Label.Key
		other, defined := theirs[key]
		hasSameKey := func(use outline.Label) bool {
			return use.Key == key
		}
		if other == note.Text[definition.Label.End:definition.Lines.End] {
			repeated = append(repeated, definition.Lines)
		} else if defined || slices.ContainsFunc(outline.LabelUses(into), hasSameKey) {
			suffix := "-2"
			for n := 3; taken[key+suffix] || theirs[key+suffix] != ""; n++ {
				suffix = "-" + strconv.Itoa(n)
			}
			renamed[key] = suffix
			m.Pending.Edit(note, changeset.Insert(definition.Label.End, suffix))
		}
	}
	m.RemoveLines(note, repeated)
	for _, use := range outline.LabelUses(note) {
		before := note.Text[:use.Start-1]
		after := note.Text[use.End+1:]
		suffix := renamed[use.Key]
		label := note.Slice(use.Span)
		switch {
		case suffix == "", strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]"):
		case strings.HasSuffix(before, "]") || label[0] == '^':
			m.Pending.Edit(note, changeset.Insert(use.End, suffix))
		case strings.HasPrefix(after, "[]"):
			m.Pending.Edit(note, changeset.Insert(use.End+len("]["), label+suffix))
		default:
			m.Pending.Edit(note, changeset.Insert(use.End+len("]"), "["+label+suffix+"]"))
		}
	}
	return nil
}

// passage is a run of lines that only make sense together, with the heading above them.
type passage struct {
	memory.Span
	under memory.Block
}

// passagesOf splits a body at blank lines, but keeps a list, or any text after a colon, together with its lead-in.
func passagesOf(note *memory.File) (passages []passage) {
	var under memory.Block
	for _, chapter := range outline.Chapters(note) {
		title, _ := outline.Title(note)
		if chapter.Heading != title || title.Level > 1 {
			under = chapter.Heading
		}
		for i, item := range chapter.Items {
			last := len(passages) - 1
			if i > 0 && (item.Kind != memory.Paragraph || endsInColon(note.Slice(passages[last].Span)) ||
				outline.LineAfter(note, passages[last].End) == item.Start) {
				passages[last].End = item.End
			} else {
				passages = append(passages, passage{item.Span, under})
			}
		}
	}
	return passages
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "*_ \t\r\n")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// dropRepeatedText removes the passages that the target note already has under a similar heading,
// and any headings left empty.
func (m *merging) dropRepeatedText(note, into *memory.File) error {
	keyOf := func(file *memory.File, p passage) [2]string {
		return [2]string{outline.AnchorKey(file.Slice(p.under.Span)), outline.WithNewline(file.Unmasked(p.Span), "\n")}
	}
	theirs := map[[2]string]bool{}
	for _, p := range passagesOf(into) {
		theirs[keyOf(into, p)] = true
	}
	var lines []memory.Span
	emptied := map[memory.Block]bool{}
	for _, p := range passagesOf(note) {
		repeats := theirs[keyOf(note, p)]
		wasEmptied, seen := emptied[p.under]
		if !seen || wasEmptied {
			emptied[p.under] = repeats
		}
		if repeats {
			lines = append(lines, p.Span)
		}
	}
	headings := outline.Headings(note)
	for i, heading := range headings {
		hasSections := i+1 < len(headings) && headings[i+1].Level > heading.Level
		if emptied[heading] && !hasSections {
			lines = append(lines, outline.HeadingLines(note, heading))
		}
	}
	slices.SortFunc(lines, func(a, b memory.Span) int { return a.Start - b.Start })
	m.RemoveLines(note, lines)
	return nil
}

// keepHeadingsApart gives the merged text its own heading if it would otherwise fall under one of the target's. It also
// renames duplicate headings.
func (m *merging) keepHeadingsApart(note, into *memory.File) error {
	title, hasTitle := outline.Title(note)
	hasTitle = hasTitle && title.Level == 1
	name := writing.TidyLead(m.EntryFor(note).Title)
	level := levelBelow(into)
	taken := outline.Anchors(into)
	shift := 0
	headings := outline.Headings(note)
	if level > 0 && len(note.Blocks) > 0 {
		top := level + 1
		if hasTitle {
			top = level
		} else {
			m.heading = strings.Repeat("#", level) + " " + name
			if slices.Contains(append(taken, outline.Anchors(note)...), outline.AnchorKey(name)) {
				m.heading += " (2)"
			}
		}
		if len(headings) > 0 {
			shift = top - topLevel(headings)
		}
	}
	renamed := map[string]string{}
	for _, heading := range outline.Headings(note) {
		const deepest = 6
		marks := memory.Span{Start: note.Line(heading.Start).Start, End: heading.Start}
		if shift > 0 && strings.Contains(note.Slice(marks), "#") {
			m.Pending.Edit(note, changeset.Edit{
				Span: marks, Text: strings.Repeat("#", min(deepest, int(heading.Level)+shift)) + " ",
			})
		}
		key := outline.AnchorKey(note.Slice(heading.Span))
		if slices.Contains(taken, key) {
			suffix := " (" + strings.NewReplacer("[", "", "]", "", "|", "", "#", "").Replace(name) + ")"
			if outline.AnchorKey(name) == key {
				suffix = " (2)"
			}
			renamed[key] = note.Slice(heading.Span) + suffix
			m.Pending.Edit(note, changeset.Insert(heading.End, suffix))
		}
	}
	m.followHeadings(note, renamed)
	return nil
}

// levelBelow returns the heading level needed to close every section that is open at the end of a
// note, or 0 if none is.
func levelBelow(note *memory.File) int {
	headings := outline.Headings(note)
	title, found := outline.Title(note)
	if found && title.Level == 1 {
		headings = headings[1:]
	}
	if len(headings) > 0 {
		return topLevel(headings)
	}
	// A label such as "**Why:**" opens a section, just as a heading does.
	startsSection := func(block memory.Block) bool {
		text := note.Slice(block.Span)
		hasLabel := strings.HasPrefix(text, "**") || strings.Contains(text, "\n**") || endsInColon(text)
		return block.Kind == memory.Heading || block.Kind == memory.Paragraph && hasLabel
	}
	if slices.ContainsFunc(note.Blocks, startsSection) {
		return 2
	}
	return 0
}

// followHeadings rewrites the anchors that lead to a note's renamed headings, which are given by their old keys.
func (builder *Builder) followHeadings(note *memory.File, renamed map[string]string) {
	for _, file := range builder.Folder.Targets() {
		done := map[memory.Span]bool{}
		for _, link := range file.Links {
			if link.To != note && (file != note || link.Target != "") {
				continue
			}
			anchor, found := outline.AnchorOf(file, link)
			if !found || done[anchor] {
				continue
			}
			heading := renamed[outline.AnchorKey(file.Slice(anchor))]
			if link.Form == memory.MarkdownLink {
				heading = outline.GitHubAnchor(heading)
			}
			done[anchor] = true
			if heading != "" {
				builder.Pending.Replace(file, anchor, heading)
			}
		}
	}
}

func topLevel(headings []memory.Block) int {
	return int(slices.MinFunc(headings, func(a, b memory.Block) int { return int(a.Level) - int(b.Level) }).Level)
}
