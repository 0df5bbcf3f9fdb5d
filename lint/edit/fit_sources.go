package edit

import (
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// rank says how much a line needs to be in the index, the only file that is loaded.
type rank uint8

const (
	ordinaryEntry rank = iota
	hubEntry
	content
	// standingEntry is one for a user or feedback note.
	standingEntry
)

// sources are in the order in which lines leave the index. The transfers of one source never overlap.
var sources = []func(*draft, []chapter) []transfer{
	func(d *draft, chapters []chapter) []transfer {
		return d.bySection(retiredOnly(d.folder.Index, chapters), ordinaryEntry)
	},
	func(d *draft, chapters []chapter) []transfer { return d.bySection(chapters, ordinaryEntry) },
	func(d *draft, chapters []chapter) []transfer { return d.bySubject(chapters, ordinaryEntry) },
	func(d *draft, chapters []chapter) []transfer { return d.inOrder(chapters, ordinaryEntry, smallestHub) },
	func(d *draft, chapters []chapter) []transfer { return d.byRun(chapters, ordinaryEntry) },
	func(d *draft, chapters []chapter) []transfer { return d.inOrder(chapters, hubEntry, largestHub/2) },
	func(d *draft, chapters []chapter) []transfer { return d.inOrder(chapters, content, 1) },
	func(d *draft, chapters []chapter) []transfer { return d.inOrder(chapters, ordinaryEntry, 1) },
	func(d *draft, chapters []chapter) []transfer { return d.bySection(chapters, standingEntry) },
	func(d *draft, chapters []chapter) []transfer { return d.bySubject(chapters, standingEntry) },
	func(d *draft, chapters []chapter) []transfer { return d.inOrder(chapters, standingEntry, smallestHub) },
	func(d *draft, chapters []chapter) []transfer { return d.byRun(chapters, content) },
	func(d *draft, chapters []chapter) []transfer { return d.byRun(chapters, standingEntry) },
}

const smallestHub = 3

func (d *draft) rankOf(it item) rank {
	switch {
	case len(it.notes) == 0 && len(missingIn(&memory.File{Links: d.folder.Index.LinksIn(it.Span)})) == 0:
		return content
	case len(it.notes) == 0:
		return ordinaryEntry
	case it.notes[0].Kind == memory.Hub:
		return hubEntry
	case d.belongsInIndex(it.notes[0]), len(it.notes) > 1 && !d.folder.Index.EntriesIn(it.Span)[0].Leads && slices.ContainsFunc(it.notes, d.belongsInIndex):
		return standingEntry
	}
	return ordinaryEntry
}

func (d *draft) ofRank(items []item, r rank) []item {
	return slices.DeleteFunc(slices.Clone(items), func(it item) bool { return d.rankOf(it) != r })
}

func retiredOnly(index *memory.File, chapters []chapter) []chapter {
	return slices.DeleteFunc(chapters, func(c chapter) bool { return !cues.In(index.Slice(c.heading.Span), cues.Retired) })
}

// isSubject reports whether a chapter's heading says what its notes have in common: the index's title and "Other" do not.
func (d *draft) isSubject(chapters []chapter, c chapter) bool {
	cue, rest := cues.Leading(d.folder.Index.Slice(c.heading.Span))
	isTitle := c.heading.Level == 1 && !slices.ContainsFunc(chapters, func(other chapter) bool { return other.heading.Level == 1 && other.start != c.start })
	return c.heading.Level > 0 && !isTitle && (!cue.Has(cues.Other) || strings.TrimSpace(rest) != "")
}

// bySection moves the owner's own sections: whole if all their entries may go, and else those that may.
func (d *draft) bySection(chapters []chapter, r rank) []transfer {
	var transfers []transfer
	for _, c := range chapters {
		items := d.ofRank(c.items, r)
		if len(items) < smallestHub || len(notesOf(items)) > largestHub || !d.isSubject(chapters, c) {
			continue
		}
		if prose := len(d.ofRank(c.items, content)); len(items)+prose == len(c.items) && prose < len(items) {
			items = []item{newItem(d.folder.Index, c.body, memory.Paragraph, memory.Span{})}
		}
		transfers = append(transfers, transfer{title: titleOf(d.folder.Index, c), items: items})
	}
	return transfers
}

// bySubject groups the entries of each section by the links and words of their notes.
func (d *draft) bySubject(chapters []chapter, r rank) []transfer {
	var transfers []transfer
	for _, c := range chapters {
		itemsOf := map[*memory.File][]item{}
		var notes []*memory.File
		for _, it := range d.ofRank(c.items, r) {
			if len(it.notes) == 0 {
				continue
			}
			// The analysis is that of the folder before any step, whose notes say the same.
			if note := d.origin.folder.At(it.notes[0].Path); note != nil {
				if itemsOf[note] == nil {
					notes = append(notes, note)
				}
				itemsOf[note] = append(itemsOf[note], it)
			}
		}
		if len(notes) < smallestHub {
			continue
		}
		groups, _ := d.origin.Prose.Groups(notes, largestHub)
		for _, group := range groups {
			var items []item
			for _, note := range group.Notes {
				items = append(items, itemsOf[note]...)
			}
			slices.SortFunc(items, func(a, b item) int { return a.Start - b.Start })
			for _, chunk := range chunks(items) {
				transfers = append(transfers, transfer{title: group.Title(), items: chunk})
			}
		}
	}
	return transfers
}

// inOrder moves what no subject holds together as it stands, under its section's name.
func (d *draft) inOrder(chapters []chapter, r rank, fewest int) []transfer {
	var transfers []transfer
	for _, c := range chapters {
		title := ""
		if d.isSubject(chapters, c) {
			title = titleOf(d.folder.Index, c)
		}
		if items := d.ofRank(c.items, r); len(items) >= fewest {
			for _, chunk := range chunks(items) {
				transfers = append(transfers, transfer{title: title, items: chunk})
			}
		}
	}
	return transfers
}

// chunks divides items into runs that list at most largestHub notes.
func chunks(items []item) [][]item {
	var all [][]item
	notes := 0
	for _, it := range items {
		if notes += len(it.notes); all == nil || notes > largestHub {
			all, notes = append(all, nil), len(it.notes)
		}
		all[len(all)-1] = append(all[len(all)-1], it)
	}
	return all
}

// byRun moves neighbouring sections together, headings and all, where each is too small to save anything alone.
func (d *draft) byRun(chapters []chapter, highest rank) []transfer {
	index := d.folder.Index
	var transfers []transfer
	for i := 0; i < len(chapters); i++ {
		first, notes := i, 0
		var titles []string
		for ; i < len(chapters) && chapters[i].heading.Level >= chapters[first].heading.Level && d.isSubject(chapters, chapters[i]); i++ {
			c := chapters[i]
			if notes += len(notesOf(c.items)); notes > largestHub || slices.ContainsFunc(c.items, func(it item) bool { return d.rankOf(it) > highest }) {
				break
			}
			titles = append(titles, titleOf(index, c))
		}
		if len(titles) < 2 {
			i = first
			continue
		}
		i--
		title := wording.Shorten(strings.Join(titles, ", "), usualEntryLength/3)
		span := trimmedLines(index, memory.Span{Start: chapters[first].start, End: chapters[i].body.End})
		transfers = append(transfers, transfer{
			title: title, heading: strings.Repeat("#", int(chapters[first].heading.Level)) + " " + title,
			items: []item{newItem(index, span, memory.Paragraph, memory.Span{})},
		})
	}
	return transfers
}
