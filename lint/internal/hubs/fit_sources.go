package hubs

import (
	"maps"
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// source returns candidate transfers, which must not overlap.
type source func(*mover, []outline.Chapter) []transfer

var contentSources = []source{ofRank((*mover).contentBySection, content), runsOfRanks(content, content)}

// newEntrySources move the entries that were just added, so that none takes the place of one that was there.
var newEntrySources = []source{
	ofRank((*mover).bySection, newEntry),
	ofRank((*mover).bySubject, newEntry),
	ofRank((*mover).byTypeAndAge, newEntry),
	ofRank((*mover).acrossSections, newEntry),
	ofRank((*mover).bySection, newStandingEntry),
	ofRank((*mover).bySubject, newStandingEntry),

	ofRank((*mover).acrossSections, newStandingEntry),
}

// entrySources are in the order in which entries leave the index.
var entrySources = []source{
	ofRank((*mover).bySection, ordinaryEntry),
	ofRank((*mover).bySubject, ordinaryEntry),
	ofRank((*mover).byTypeAndAge, ordinaryEntry),
	runsOfRanks(newEntry, ordinaryEntry),
	ofRank((*mover).byTypeAndAge, hubEntry),
	runsOfRanks(newEntry, content),
	ofRank((*mover).contentBySection, warningContent),
	runsOfRanks(newEntry, warningContent),
	ofRank((*mover).bySection, standingEntry),
	ofRank((*mover).bySubject, standingEntry),
	ofRank((*mover).byTypeAndAge, standingEntry),
	runsOfRanks(newEntry, standingEntry),
	ofRank((*mover).byTypeAndAge, hubEntry),
}

func runsOfRanks(lowest, highest rank) source {
	return func(m *mover, chapters []outline.Chapter) []transfer { return m.byRun(chapters, lowest, highest) }
}

// acrossSections gathers the new entries of all sections, up to a rank, where each section has too few for a hub.
func (m *mover) acrossSections(chapters []outline.Chapter, r rank) []transfer {
	var items []outline.Item
	for lower := newEntry; lower <= r; lower++ {
		for _, c := range chapters {
			items = append(items, m.itemsOfRank(c.Items, lower)...)
		}
	}
	return divisibleTransfers("", items)
}

func ofRank(group func(*mover, []outline.Chapter, rank) []transfer, r rank) source {
	return func(m *mover, chapters []outline.Chapter) []transfer { return group(m, chapters, r) }
}

const smallestHub = 3

func (m *mover) finishedWork(chapters []outline.Chapter) []transfer {
	return m.bySection(slices.DeleteFunc(chapters, func(c outline.Chapter) bool {
		return !cues.In(m.Folder.Index.Slice(c.Heading.Span), cues.Retired)
	}), ordinaryEntry)
}

// isSubject reports whether a chapter's heading says what its notes have in common: the index's
// title and "Other" do not.
func (m *mover) isSubject(chapters []outline.Chapter, c outline.Chapter) bool {
	cue, rest := cues.Leading(m.Folder.Index.Slice(c.Heading.Span))
	isTitle := c.Heading.Level == 1 && !slices.ContainsFunc(chapters, func(other outline.Chapter) bool {
		return other.Heading.Level == 1 && other.Start != c.Start
	})
	return c.Heading.Level > 0 && !isTitle && (!cue.Has(cues.Other) || strings.TrimSpace(rest) != "")
}

// bySection offers a transfer for each section of the index: the whole section if all its entries have the given rank,
// and else only those entries.
func (m *mover) bySection(chapters []outline.Chapter, r rank) []transfer {
	var transfers []transfer
	for _, c := range chapters {
		items := m.itemsOfRank(c.Items, r)
		if len(items) < smallestHub || len(notesOf(items)) > writing.LargestHub || !m.isSubject(chapters, c) {
			continue
		}
		prose := len(m.itemsOfRank(c.Items, content))
		if len(items)+prose == len(c.Items) && prose < len(items) {
			items = []outline.Item{outline.NewItem(m.Folder.Index, c.Body, memory.Paragraph, memory.Span{})}
		}
		transfers = append(transfers, transfer{title: titleOf(m.Folder.Index, c), items: items})
	}
	return transfers
}

// bySubject groups the entries of each section by the links and words of their notes.
func (m *mover) bySubject(chapters []outline.Chapter, r rank) []transfer {
	var transfers []transfer
	for _, c := range chapters {
		itemsOf := map[*memory.File][]outline.Item{}
		var notes []*memory.File
		for _, it := range m.itemsOfRank(c.Items, r) {
			if len(it.Notes) == 0 {
				continue
			}
			// Reuse the text analysis of the original folder, since moving entries does not change the notes.
			note := m.origin.Folder.At(it.Notes[0].Path)
			if note != nil {
				if itemsOf[note] == nil {
					notes = append(notes, note)
				}
				itemsOf[note] = append(itemsOf[note], it)
			}
		}
		if len(notes) < smallestHub {
			continue
		}
		groups, _ := m.origin.Prose().Groups(notes, writing.LargestHub)
		// Groups with no clear subject share hubs, since many small hubs with the same plain name help nobody.
		var unnamed []transfer
		for _, group := range groups {
			var items []outline.Item
			for _, note := range group.Notes {
				items = append(items, itemsOf[note]...)
			}
			slices.SortFunc(items, func(a, b outline.Item) int { return a.Start - b.Start })
			for _, chunk := range chunks(items) {
				if group.Name == "" {
					unnamed = pack(unnamed, chunk)
				} else {
					transfers = append(transfers, transfer{title: group.Title(), items: chunk})
				}
			}
		}
		transfers = append(transfers, unnamed...)
	}
	return transfers
}

// contentBySection offers transfers of text that is not an entry. A section with no entries moves whole, with its
// subsections. Content with warning words is included only if highest is warningContent.
func (m *mover) contentBySection(chapters []outline.Chapter, highest rank) (transfers []transfer) {
	index := m.Folder.Index
	for i := 0; i < len(chapters); i++ {
		c := chapters[i]
		last := i
		t := transfer{items: m.itemsOfRank(c.Items, content, highest)}
		if c.Heading.Level > 0 {
			t.title = titleOf(index, c)
		}
		for m.isSubject(chapters, c) && last+1 < len(chapters) && chapters[last+1].Heading.Level > c.Heading.Level {
			last++
		}
		holdsEntry := slices.ContainsFunc(chapters[i:last+1], func(c outline.Chapter) bool {
			return len(m.itemsOfRank(c.Items, content, highest)) < len(c.Items)
		})
		body := memory.Span{Start: c.Body.Start, End: max(c.Body.Start, chapters[last].Body.End)}
		if !holdsEntry && body.Start < body.End {
			t.items = []outline.Item{
				outline.NewItem(index, outline.TrimmedLines(index, body), memory.Paragraph, memory.Span{}),
			}
			i = last
		} else {
			// A line that introduces some entries stays with those entries.
			t.items = slices.DeleteFunc(t.items, func(it outline.Item) bool {
				next := slices.IndexFunc(c.Items, func(other outline.Item) bool { return other.Start > it.Start })
				return it.Kind == memory.Paragraph && next >= 0 && len(c.Items[next].Notes) > 0 &&
					!strings.Contains(index.Slice(it.Span), "\n")
			})
		}
		if len(t.items) > 0 {
			transfers = append(transfers, t)
		}
	}
	return transfers
}

// byTypeAndAge offers transfers of entries grouped by note type, oldest first. Only as many entries move as are needed.
func (m *mover) byTypeAndAge(chapters []outline.Chapter, r rank) (transfers []transfer) {
	for _, c := range chapters {
		byType := map[string][]outline.Item{}
		months := map[int]string{}
		for _, it := range m.itemsOfRank(c.Items, r) {
			noteType := ""
			if len(it.Notes) > 0 {
				noteType = m.TypeOf(it.Notes[0])
				months[it.Start] = m.monthOf(it.Notes[0])
			}
			if len(it.Notes) > 0 && m.newcomers[it.Notes[0].Path] && r == ordinaryEntry {
				// An empty month sorts first, so a leftover new entry goes before any that was listed.
				months[it.Start] = ""
			}
			byType[noteType] = append(byType[noteType], it)
		}
		title := ""
		if m.isSubject(chapters, c) {
			title = titleOf(m.Folder.Index, c)
		}
		for _, noteType := range slices.Sorted(maps.Keys(byType)) {
			slices.SortStableFunc(byType[noteType], func(a, b outline.Item) int {
				return strings.Compare(months[a.Start], months[b.Start])
			})
			transfers = append(transfers, divisibleTransfers(title, byType[noteType])...)
		}
	}
	return transfers
}

// divisibleTransfers returns one transfer for each chunk of some items, any part of which may stay in the index.
func divisibleTransfers(title string, items []outline.Item) []transfer {
	var transfers []transfer
	for _, chunk := range chunks(items) {
		transfers = append(transfers, transfer{title: title, items: chunk, isDivisible: true})
	}
	return transfers
}

// chunks divides items into runs that list at most largestHub notes.
func chunks(items []outline.Item) [][]outline.Item {
	var all [][]outline.Item
	notes := 0
	for _, it := range items {
		notes += len(it.Notes)
		if all == nil || notes > writing.LargestHub {
			all = append(all, nil)
			notes = len(it.Notes)
		}
		all[len(all)-1] = append(all[len(all)-1], it)
	}
	return all
}

// byRun offers transfers of adjacent sections together with their headings, for sections too small to save room alone.
func (m *mover) byRun(chapters []outline.Chapter, lowest, highest rank) []transfer {
	index := m.Folder.Index
	var transfers []transfer
	for i := 0; i < len(chapters); i++ {
		first, notes := i, 0
		var titles []string
		for ; i < len(chapters) && chapters[i].Heading.Level >= chapters[first].Heading.Level &&
			m.isSubject(chapters, chapters[i]); i++ {
			c := chapters[i]
			notes += max(1, len(notesOf(c.Items)))
			isOtherRank := func(it outline.Item) bool {
				return m.rankOf(it) < lowest || m.rankOf(it) > highest
			}
			if notes > writing.LargestHub || slices.ContainsFunc(c.Items, isOtherRank) {
				break
			}
			titles = append(titles, titleOf(index, c))
		}
		if len(titles) < 2 {
			i = first
			continue
		}
		i--
		title := titles[0] + " … " + titles[len(titles)-1]
		span := outline.TrimmedLines(index, memory.Span{Start: chapters[first].Start, End: chapters[i].Body.End})
		transfers = append(transfers, transfer{
			title: title, heading: strings.Repeat("#", int(chapters[first].Heading.Level)) + " " + title,
			items: []outline.Item{outline.NewItem(index, span, memory.Paragraph, memory.Span{})},
		})
	}
	return transfers
}

// newHubs gathers the entries of the hubs that were just made into hubs of hubs, if the index is still crowded.
func (m *mover) newHubs(chapters []outline.Chapter) []transfer {
	if m.Folder.Budget().Share() <= memory.CrowdedShare {
		return nil
	}
	var items []outline.Item
	for _, c := range chapters {
		for _, it := range m.itemsOfRank(c.Items, hubEntry) {
			if !m.wasListed(it.Notes[0]) {
				items = append(items, it)
			}
		}
	}
	return divisibleTransfers("", items)
}

// pack adds items to the last transfer while that is small, and else starts a new transfer.
func pack(transfers []transfer, items []outline.Item) []transfer {
	const largestPacked = 20
	last := len(transfers) - 1
	if last >= 0 && len(notesOf(transfers[last].items))+len(notesOf(items)) <= largestPacked {
		transfers[last].items = append(transfers[last].items, items...)
		return transfers
	}
	return append(transfers, transfer{items: items})
}
