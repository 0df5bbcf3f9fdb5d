package steps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// Link adds a link to a note's Related line or list, creating one if needed. It does nothing if the link exists.
func (builder *Builder) Link(note, other *memory.File) error {
	if note == other {
		return errors.New("a note cannot be linked to itself")
	}
	if slices.ContainsFunc(note.Links, func(link memory.Link) bool { return link.To == other && !link.Ambiguous }) {
		builder.Say(fmt.Sprintf("%s links to %s already.", note.Path, other.Path))
		return nil
	}
	if err := builder.addLinks(note, other); err != nil {
		return err
	}
	builder.Say(fmt.Sprintf("Added %s to %s.", builder.LinkText(note, other), note.Path))
	return nil
}

func (builder *Builder) addLinks(note *memory.File, others ...*memory.File) error {
	links := make([]string, len(others))
	for i, other := range others {
		links[i] = builder.LinkText(note, other)
	}
	for _, list := range slices.Backward(note.RelatedLists()) {
		edit, extended := builder.extend(note, list, links)
		if extended {
			builder.Pending.Edit(note, edit)
			return changeset.Obstacle(note)
		}
	}
	label := builder.Conventions().Related
	if strings.HasPrefix(label, "#") {
		label += "\n\n- " + strings.Join(links, "\n- ")
	} else {
		label = strings.Replace(label+" ", "： ", "：", 1) + strings.Join(links, ", ")
	}
	builder.Pending.Edit(note, changeset.AppendBlock(note, label))
	return changeset.CheckAppendable(note)
}

// extend returns the edit that adds links to a Related list. It reports false if that list is for
// something else, such as files or tickets.
func (builder *Builder) extend(note *memory.File, list memory.Span, links []string) (changeset.Edit, bool) {
	label := outline.RelatedLabel(note, list)
	present := note.LinksIn(list)
	bare := func(label string) string { return strings.ToLower(strings.Trim(label, "#*_:： \u00a0")) }
	if !slices.ContainsFunc(present, outline.IsToNote) &&
		!slices.Contains([]string{bare(builder.Conventions().Related), "related", "see also"}, bare(label)) {
		return changeset.Edit{}, false
	}
	first := note.BlockAt(list.Start)
	last := note.BlockAt(list.End - 1)
	for i := first + 1; i <= last; i++ {
		item := note.Blocks[i]
		if item.Kind == memory.ListItem {
			marker := note.Newline() + note.Text[note.Line(item.Start).Start:item.Start]
			return changeset.Insert(outline.ItemEnd(note, last),
				marker+strings.Join(links, marker)), note.Blocks[last].Depth > 0
		}
	}
	block := note.Blocks[last]
	if block.Kind == memory.Heading {
		return changeset.Insert(note.Line(list.End).End, outline.WithNewline("\n\n- "+strings.Join(links, "\n- "),
			note.Newline())), note.Text[note.Line(block.Start).Start] == '#'
	}
	if block.Kind != memory.Paragraph && block.Kind != memory.ListItem {
		return changeset.Edit{}, false
	}

	end := list.Start + len(strings.TrimSuffix(note.Slice(list), "."))
	lead, separator := "; ", ", "
	n := len(present)
	switch {
	case end == list.Start+len(label):
		lead = " "
	case n == 0 || present[n-1].End != end:
		// A sentence that only starts with "See" is left as it is.
		if label == "" {
			return changeset.Edit{}, false
		}
	case n > 1 && strings.Trim(note.Text[present[n-2].End:present[n-1].Start], " ,;·•|/、，") == "" &&
		present[n-2].End < present[n-1].Start:
		separator = note.Text[present[n-2].End:present[n-1].Start]
		lead = separator
	default:
		lead = separator
	}
	return changeset.Insert(end, lead+strings.Join(links, separator)), true
}
