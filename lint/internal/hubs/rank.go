package hubs

import (
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// rank says how much a line needs to be in the index, the only file that is loaded. The lowest leaves first.
type rank uint8

const (
	// newEntry lists a note that the index did not list before.
	newEntry rank = iota
	// newStandingEntry is a new entry for a user or feedback note.
	newStandingEntry
	ordinaryEntry
	hubEntry
	content
	warningContent
	// standingEntry has warning words, or lists a user or feedback note.
	standingEntry
)

func (m *mover) rankOf(it outline.Item) rank {
	index := m.Folder.Index
	warns := m.warningItems()[it.Start]
	if len(it.Notes) == 0 {
		isContent := len(outline.MissingLinks(&memory.File{Links: index.LinksIn(it.Span)})) == 0
		switch {
		case isContent && warns:
			return warningContent
		case isContent:
			return content
		case warns:
			return standingEntry
		}
		return ordinaryEntry
	}
	note := it.Notes[0]
	isNew := m.newcomers[note.Path] && note.Kind != memory.Hub
	isSentence := len(it.Notes) > 1 && !index.EntriesIn(it.Span)[0].Leads
	switch {
	case isNew && m.BelongsInIndex(note):
		return newStandingEntry
	case isNew && m.newcomersGoAlong:
		return ordinaryEntry
	case isNew:
		return newEntry
	case warns && m.wasListed(note):
		return standingEntry
	case note.Kind == memory.Hub:
		return hubEntry
	case m.BelongsInIndex(note), isSentence && slices.ContainsFunc(it.Notes, m.BelongsInIndex):
		return standingEntry
	}
	return ordinaryEntry
}

func (m *mover) itemsOfRank(items []outline.Item, ranks ...rank) []outline.Item {
	return slices.DeleteFunc(slices.Clone(items), func(it outline.Item) bool {
		return !slices.Contains(ranks, m.rankOf(it))
	})
}

// warningItems returns the offsets of the items of the index that have warning words, or that belong to such an item.
func (m *mover) warningItems() map[int]bool {
	index := m.Folder.Index
	if m.warningsOf == index {
		return m.warnings
	}
	m.warningsOf = index
	m.warnings = map[int]bool{}
	for _, chapter := range outline.Chapters(index) {
		headingWarns := chapter.Heading.Level > 1 && cues.HasWarning(index.Slice(chapter.Heading.Span))
		for _, passage := range passages(index, chapter.Items) {
			warns := headingWarns || slices.ContainsFunc(passage, func(it outline.Item) bool {
				return !index.InFence(it.Start+1) && cues.HasWarning(index.Slice(it.Span))
			})
			for _, it := range passage {
				m.warnings[it.Start] = warns
			}
		}
	}
	return m.warnings
}

// passages groups the items that only make sense together: a lead-in that ends with a colon, and what it introduces.
// A list of entries is not grouped with its lead-in unless the lead-in has warning words.
func passages(index *memory.File, items []outline.Item) [][]outline.Item {
	var all [][]outline.Item
	isOpen, leadInWarns := false, false
	for _, it := range items {
		if isOpen && it.Kind != memory.Paragraph && (leadInWarns || len(it.Notes) == 0) {
			all[len(all)-1] = append(all[len(all)-1], it)
			continue
		}
		all = append(all, []outline.Item{it})
		text := strings.TrimRight(index.Slice(it.Span), "*_ ")
		isOpen = it.Kind == memory.Paragraph && (strings.HasSuffix(text, ":") || strings.HasSuffix(text, "："))
		leadInWarns = isOpen && cues.HasWarning(text)
	}
	return all
}
