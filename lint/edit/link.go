package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// Link adds a link to a note's Related line or list, or starts one. Twice is once.
func (e *Editor) Link(note, other *memory.File) (*Reshaping, error) {
	if note == other {
		return nil, errors.New("a note cannot be linked to itself")
	}
	d := e.begin()
	if slices.ContainsFunc(note.Links, func(link memory.Link) bool { return link.To == other && !link.Ambiguous }) {
		d.say(fmt.Sprintf("%s links to %s already.", note.Path, other.Path))
		return d.finish()
	}
	if err := d.addLinks(note, other); err != nil {
		return nil, err
	}
	d.say(fmt.Sprintf("Added %s to %s.", d.linkFor(note, other), note.Path))
	return d.finish()
}

// linkFor is LinkText without the title of a note that is not to be published.
func (e *Editor) linkFor(from, to *memory.File) string {
	if e.habits().linkForm == memory.MarkdownLink && e.publishes(to.Path, from.Path) {
		return entryStyle{label: stemLabel}.link(e.folder, from, entry{note: to})
	}
	return e.LinkText(from, to)
}

func (d *draft) addLinks(note *memory.File, others ...*memory.File) error {
	links := make([]string, len(others))
	for i, other := range others {
		links[i] = d.linkFor(note, other)
	}
	for _, list := range slices.Backward(note.RelatedLists()) {
		if edit, extended := d.extend(note, list, links); extended {
			d.changes.Edit(note, edit)
			return Obstacle(note)
		}
	}
	label := d.habits().related
	if strings.HasPrefix(label, "#") {
		label += "\n\n- " + strings.Join(links, "\n- ")
	} else {
		label = strings.Replace(label+" ", "： ", "：", 1) + strings.Join(links, ", ")
	}
	d.changes.Edit(note, appendBlock(note, label))
	return checkAppendable(note)
}

// relatedLabel returns the label that a Related part starts with, as it would be
// written again, or "" for a sentence such as "See [[kiln]] for why".
func relatedLabel(note *memory.File, list memory.Span) string {
	if block := note.Blocks[note.BlockAt(list.Start)]; block.Kind == memory.Heading {
		return strings.Repeat("#", int(block.Level)) + " " + note.Slice(block.Span)
	}
	line := note.Text[list.Start:note.Line(list.Start).End]
	end := strings.IndexAny(line, ":：[`")
	if end < 0 || line[end] == '[' || line[end] == '`' || strings.HasPrefix(line[end:], "://") {
		return ""
	}
	return line[:len(line)-len(strings.TrimLeft(line[end:], ":：*_"))]
}

// extend adds links to a Related part, if it is one for notes and not for files or tickets.
func (d *draft) extend(note *memory.File, list memory.Span, links []string) (Edit, bool) {
	label, present := relatedLabel(note, list), note.LinksIn(list)
	bare := func(label string) string { return strings.ToLower(strings.Trim(label, "#*_:： \u00a0")) }
	if !slices.ContainsFunc(present, isToNote) && !slices.Contains([]string{bare(d.habits().related), "related", "see also"}, bare(label)) {
		return Edit{}, false
	}
	first, last := note.BlockAt(list.Start), note.BlockAt(list.End-1)
	for i := first + 1; i <= last; i++ {
		if item := note.Blocks[i]; item.Kind == memory.ListItem {
			marker := note.Newline() + note.Text[note.Line(item.Start).Start:item.Start]
			return Insert(itemEnd(note, last), marker+strings.Join(links, marker)), note.Blocks[last].Depth > 0
		}
	}
	if block := note.Blocks[last]; block.Kind == memory.Heading {
		return Insert(note.Line(list.End).End, withNewline("\n\n- "+strings.Join(links, "\n- "), note.Newline())), note.Text[note.Line(block.Start).Start] == '#'
	} else if block.Kind != memory.Paragraph && block.Kind != memory.ListItem {
		return Edit{}, false
	}

	end := list.Start + len(strings.TrimSuffix(note.Slice(list), "."))
	lead, separator := "; ", ", "
	switch n := len(present); {
	case end == list.Start+len(label):
		lead = " "
	case n == 0 || present[n-1].End != end:
		// A sentence that only starts with "See" is left as it is.
		if label == "" {
			return Edit{}, false
		}
	case n > 1 && strings.Trim(note.Text[present[n-2].End:present[n-1].Start], " ,;·•|/、，") == "" && present[n-2].End < present[n-1].Start:
		separator = note.Text[present[n-2].End:present[n-1].Start]
		lead = separator
	default:
		lead = separator
	}
	return Insert(end, lead+strings.Join(links, separator)), true
}
