package steps

import (
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Remove deletes a note and its entries. It refuses while other notes link
// to it, unless unlink is set, which leaves those links as plain text.
func (d *Draft) Remove(note *memory.File, unlink bool) error {
	if note.Err != nil {
		return fmt.Errorf("%s %w, so undo could not bring it back", note.Path, note.Err)
	}
	d.Changes.Delete(note)
	d.NoteMoved(note.Path, "")
	d.Drop(note.Source())
	var linking []string
	entries := 0
	for _, file := range d.referrers(note) {
		if file.File == note {
			continue
		}
		rest, removed := d.removeEntries(file)
		entries += removed
		for _, link := range rest {
			if !outline.IsEntry(file.File, link) && !slices.Contains(linking, file.Path) && file.Kind != memory.Index {
				linking = append(linking, file.Path)
			}
			if label := file.Unmasked(outline.LabelOf(file.File, link)); label != file.Unmasked(link.Span) {
				d.Changes.Replace(file.File, link.Span, label)
			}
		}
	}
	if len(linking) > 0 && !unlink {
		return fmt.Errorf("%s is linked from %s; --unlink leaves those links as plain text", note.Path, wording.Some(linking))
	}
	d.Say(fmt.Sprintf("Removed %s and %s.", note.Path, wording.Count(entries, "entry")))
	if len(linking) > 0 {
		d.Say("The links in " + wording.Some(linking) + " are plain text now.")
	}
	return d.Commit()
}

// removeEntries takes out the entries that stand for nothing but their note. It returns the other references.
func (d *Draft) removeEntries(file referrer) (rest []memory.Link, removed int) {
	var gone []memory.Span
	for _, link := range file.references {
		if span, found := entrySpan(file.File, link); found && (len(gone) == 0 || span.Start >= gone[len(gone)-1].End) {
			gone = append(gone, span)
			d.Changes.Replace(file.File, span, "")
		}
	}
	return slices.DeleteFunc(slices.Clone(file.references), func(link memory.Link) bool { return memory.Within(gone, link.Start) }), len(gone)
}

// entrySpan returns what goes with an entry: its list item or row, or, among several on a line, its link and a separator.
func entrySpan(file *memory.File, link memory.Link) (memory.Span, bool) {
	i := file.BlockAt(link.Start)
	if !outline.IsEntry(file, link) || i == len(file.Blocks) || !file.Blocks[i].Contains(link.Start) {
		return memory.Span{}, false
	}
	block := file.Blocks[i]
	if block.Kind != memory.ListItem && block.Kind != memory.TableRow {
		return memory.Span{}, false
	}
	// A hook may point on to another note; an item that is that note's only entry must stay.
	listsOther := slices.ContainsFunc(file.EntriesIn(block.Span), func(other memory.Link) bool { return other.To != link.To && !leadsElsewhere(file, other.To) })
	const longestLabel = 40
	label := strings.TrimRight(file.Text[block.Start:link.Start], " *`")
	isLabelled := len(label) <= longestLabel && strings.TrimRight(label, ":：—–-→|") != label && len(file.EntriesIn(block.Span)) == 1
	if lastLine := file.Line(block.End); (link.Leads || isLabelled) && !listsOther && outline.ItemEnd(file, i) == lastLine.End {
		return memory.Span{Start: min(outline.WholeLine(file, block.Start).Start, outline.WholeLine(file, block.End).Start), End: outline.WholeLine(file, block.End).End}, true
	}
	entries := file.EntriesIn(block.Span)
	for j := 1; j < len(entries); j++ {
		before, after := entries[j-1], entries[j]
		if after.Start < before.End || strings.Trim(file.Text[before.End:after.Start], " ,;·•/、") != "" {
			continue
		}
		if after.Start == link.Start {
			return memory.Span{Start: before.End, End: after.End}, true
		} else if before.Start == link.Start {
			return memory.Span{Start: before.Start, End: after.Start}, true
		}
	}
	return memory.Span{}, false
}

func leadsElsewhere(file, note *memory.File) bool {
	return slices.ContainsFunc(file.Entries, func(entry memory.Link) bool { return entry.To == note && entry.Leads })
}
