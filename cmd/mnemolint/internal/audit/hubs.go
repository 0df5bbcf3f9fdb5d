package audit

import (
	"cmp"
	"maps"
	"slices"

	"mnemolint/cmd/mnemolint/internal/graph"
	"mnemolint/lint/memory"
)

// HubGroup is a set of notes that one hub could list in place of the index.
type HubGroup struct {
	// Centre is the note with the most ties to the others.
	Centre string   `json:"centre"`
	Notes  []string `json:"notes"`
}

const (
	smallestGroup = 3
	largestGroup  = 15
)

// proposeHubs joins the notes that the index lists along their strongest ties first.
func (h *Health) proposeHubs(folder *memory.Folder) []HubGroup {
	groups := []HubGroup{}
	if h.Index.Used() <= memory.CrowdedShare {
		return groups
	}
	ties := h.ties(folder)
	members := make([][]int, len(h.Graph.Notes))
	groupOf := make([]int, len(members))
	for i := range members {
		members[i], groupOf[i] = []int{i}, i
	}
	strength := make([]int, len(members))
	for _, tie := range slices.SortedFunc(maps.Keys(ties), func(a, b graph.Link) int {
		return cmp.Or(ties[b]-ties[a], a.From-b.From, a.To-b.To)
	}) {
		into, from := groupOf[tie.From], groupOf[tie.To]
		if into != from && len(members[into])+len(members[from]) <= largestGroup {
			for _, note := range members[from] {
				groupOf[note] = into
			}
			members[into], members[from] = append(members[into], members[from]...), nil
		}
		if groupOf[tie.From] == groupOf[tie.To] {
			strength[tie.From] += ties[tie]
			strength[tie.To] += ties[tie]
		}
	}

	slices.SortStableFunc(members, func(a, b []int) int { return len(b) - len(a) })
	for _, group := range members {
		if len(group) >= smallestGroup {
			slices.Sort(group)
			centre := slices.MaxFunc(group, func(a, b int) int { return strength[a] - strength[b] })
			groups = append(groups, HubGroup{h.Graph.Notes[centre].Path, h.paths(group)})
		}
	}
	return groups
}

// ties weighs pairs of notes: by their links, and by the likeness that note-unlinked found.
func (h *Health) ties(folder *memory.Folder) map[graph.Link]int {
	position := h.Graph.Positions()
	takesRoom := map[*memory.File]bool{}
	for _, entry := range folder.Index.Entries {
		takesRoom[entry.To] = true
	}
	ties := map[graph.Link]int{}
	tie := func(a, b *memory.File, weight int) {
		eligible := func(note *memory.File) bool { return note.Kind == memory.Note && (takesRoom[note] || !IsListed(note)) }
		if eligible(a) && eligible(b) {
			ties[graph.Link{From: min(position[a], position[b]), To: max(position[a], position[b])}] += weight
		}
	}
	for _, link := range h.Graph.Links {
		tie(h.Graph.Notes[link.From], h.Graph.Notes[link.To], 3)
	}
	for _, finding := range h.of("note-unlinked") {
		for rank, related := range finding.Related[:min(len(finding.Related), 2)] {
			tie(finding.File, related.File, 2-rank)
		}
	}
	return ties
}
