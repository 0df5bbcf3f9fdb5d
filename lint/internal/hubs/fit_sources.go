package hubs

import (
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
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
var sources = []func(*mover, []outline.Chapter) []transfer{
	func(d *mover, chapters []outline.Chapter) []transfer {
		return d.bySection(retiredOnly(d.Folder.Index, chapters), ordinaryEntry)
	},
	func(d *mover, chapters []outline.Chapter) []transfer { return d.bySection(chapters, ordinaryEntry) },
	func(d *mover, chapters []outline.Chapter) []transfer { return d.bySubject(chapters, ordinaryEntry) },
	func(d *mover, chapters []outline.Chapter) []transfer {
		return d.inOrder(chapters, ordinaryEntry, smallestHub)
	},
	func(d *mover, chapters []outline.Chapter) []transfer { return d.byRun(chapters, ordinaryEntry) },
	func(d *mover, chapters []outline.Chapter) []transfer {
		return d.inOrder(chapters, hubEntry, writing.LargestHub/2)
	},
	func(d *mover, chapters []outline.Chapter) []transfer { return d.inOrder(chapters, content, 1) },
	func(d *mover, chapters []outline.Chapter) []transfer { return d.inOrder(chapters, ordinaryEntry, 1) },
	func(d *mover, chapters []outline.Chapter) []transfer { return d.bySection(chapters, standingEntry) },
	func(d *mover, chapters []outline.Chapter) []transfer { return d.bySubject(chapters, standingEntry) },
	func(d *mover, chapters []outline.Chapter) []transfer {
		return d.inOrder(chapters, standingEntry, smallestHub)
	},
	func(d *mover, chapters []outline.Chapter) []transfer { return d.byRun(chapters, content) },
	func(d *mover, chapters []outline.Chapter) []transfer { return d.byRun(chapters, standingEntry) },
}

const smallestHub = 3

func (d *mover) rankOf(it outline.Item) rank {
	switch {
	case len(it.Notes) == 0 && len(outline.MissingLinks(&memory.File{Links: d.Folder.Index.LinksIn(it.Span)})) == 0:
		return content
	case len(it.Notes) == 0:
		return ordinaryEntry
	case it.Notes[0].Kind == memory.Hub:
		return hubEntry
	case d.BelongsInIndex(it.Notes[0]), len(it.Notes) > 1 && !d.Folder.Index.EntriesIn(it.Span)[0].Leads && slices.ContainsFunc(it.Notes, d.BelongsInIndex):
		return standingEntry
	}
	return ordinaryEntry
}

func (d *mover) ofRank(items []outline.Item, r rank) []outline.Item {
	return slices.DeleteFunc(slices.Clone(items), func(it outline.Item) bool { return d.rankOf(it) != r })
}

func retiredOnly(index *memory.File, chapters []outline.Chapter) []outline.Chapter {
	return slices.DeleteFunc(chapters, func(c outline.Chapter) bool { return !cues.In(index.Slice(c.Heading.Span), cues.Retired) })
}

// isSubject reports whether a chapter's heading says what its notes have in common: the index's title and "Other" do not.
func (d *mover) isSubject(chapters []outline.Chapter, c outline.Chapter) bool {
	cue, rest := cues.Leading(d.Folder.Index.Slice(c.Heading.Span))
	isTitle := c.Heading.Level == 1 && !slices.ContainsFunc(chapters, func(other outline.Chapter) bool { return other.Heading.Level == 1 && other.Start != c.Start })
	return c.Heading.Level > 0 && !isTitle && (!cue.Has(cues.Other) || strings.TrimSpace(rest) != "")
}

// bySection moves the owner's own sections: whole if all their entries may go, and else those that may.
func (d *mover) bySection(chapters []outline.Chapter, r rank) []transfer {
	var transfers []transfer
	for _, c := range chapters {
		items := d.ofRank(c.Items, r)
		if len(items) < smallestHub || len(notesOf(items)) > writing.LargestHub || !d.isSubject(chapters, c) {
			continue
		}
		if prose := len(d.ofRank(c.Items, content)); len(items)+prose == len(c.Items) && prose < len(items) {
			items = []outline.Item{outline.NewItem(d.Folder.Index, c.Body, memory.Paragraph, memory.Span{})}
		}
		transfers = append(transfers, transfer{title: titleOf(d.Folder.Index, c), items: items})
	}
	return transfers
}

// bySubject groups the entries of each section by the links and words of their notes.
func (d *mover) bySubject(chapters []outline.Chapter, r rank) []transfer {
	var transfers []transfer
	for _, c := range chapters {
		itemsOf := map[*memory.File][]outline.Item{}
		var notes []*memory.File
		for _, it := range d.ofRank(c.Items, r) {
			if len(it.Notes) == 0 {
				continue
			}
			// The analysis is that of the folder before any step, whose notes say the same.
			if note := d.origin.Folder.At(it.Notes[0].Path); note != nil {
				if itemsOf[note] == nil {
					notes = append(notes, note)
				}
				itemsOf[note] = append(itemsOf[note], it)
			}
		}
		if len(notes) < smallestHub {
			continue
		}
		groups, _ := d.origin.Prose().Groups(notes, writing.LargestHub)
		for _, group := range groups {
			var items []outline.Item
			for _, note := range group.Notes {
				items = append(items, itemsOf[note]...)
			}
			slices.SortFunc(items, func(a, b outline.Item) int { return a.Start - b.Start })
			for _, chunk := range chunks(items) {
				transfers = append(transfers, transfer{title: group.Title(), items: chunk})
			}
		}
	}
	return transfers
}

// inOrder moves what no subject holds together as it stands, under its section's name.
func (d *mover) inOrder(chapters []outline.Chapter, r rank, fewest int) []transfer {
	var transfers []transfer
	for _, c := range chapters {
		title := ""
		if d.isSubject(chapters, c) {
			title = titleOf(d.Folder.Index, c)
		}
		if items := d.ofRank(c.Items, r); len(items) >= fewest {
			for _, chunk := range chunks(items) {
				transfers = append(transfers, transfer{title: title, items: chunk})
			}
		}
	}
	return transfers
}

// chunks divides items into runs that list at most largestHub notes.
func chunks(items []outline.Item) [][]outline.Item {
	var all [][]outline.Item
	notes := 0
	for _, it := range items {
		if notes += len(it.Notes); all == nil || notes > writing.LargestHub {
			all, notes = append(all, nil), len(it.Notes)
		}
		all[len(all)-1] = append(all[len(all)-1], it)
	}
	return all
}

// byRun moves neighbouring sections together, headings and all, where each is too small to save anything alone.
func (d *mover) byRun(chapters []outline.Chapter, highest rank) []transfer {
	index := d.Folder.Index
	var transfers []transfer
	for i := 0; i < len(chapters); i++ {
		first, notes := i, 0
		var titles []string
		for ; i < len(chapters) && chapters[i].Heading.Level >= chapters[first].Heading.Level && d.isSubject(chapters, chapters[i]); i++ {
			c := chapters[i]
			if notes += len(notesOf(c.Items)); notes > writing.LargestHub || slices.ContainsFunc(c.Items, func(it outline.Item) bool { return d.rankOf(it) > highest }) {
				break
			}
			titles = append(titles, titleOf(index, c))
		}
		if len(titles) < 2 {
			i = first
			continue
		}
		i--
		title := wording.Shorten(strings.Join(titles, ", "), writing.UsualEntryLength/3)
		span := outline.TrimmedLines(index, memory.Span{Start: chapters[first].Start, End: chapters[i].Body.End})
		transfers = append(transfers, transfer{
			title: title, heading: strings.Repeat("#", int(chapters[first].Heading.Level)) + " " + title,
			items: []outline.Item{outline.NewItem(index, span, memory.Paragraph, memory.Span{})},
		})
	}
	return transfers
}
