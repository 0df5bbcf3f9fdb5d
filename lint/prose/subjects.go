package prose

import (
	"cmp"
	"slices"

	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/memory"
)

// match is another note that is close in wording, by its position in Notes.notes.
type match struct {
	position int
	cosine   float64
}

// findMatches returns the notes closest in wording to the one at a position, the closest first.
func (n *Notes) findMatches(own int) []match {
	candidates := n.index().Nearest(own, len(n.notes), tiesByWords, suggestionBudget)
	matches := make([]match, len(candidates))
	for i, likeness := range n.index().Compare(own, candidates) {
		matches[i] = match{candidates[i], float64(likeness.Cosine)}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.cosine, a.cosine) })
	return matches
}

// SameSubject returns up to three other live notes on the subject of a note, the closest first.
// It goes by wording alone, and returns none if no note is close.
func (n *Notes) SameSubject(note *memory.File) []*memory.File {
	own, ordinary := n.position[note.Path]
	if !ordinary {
		return nil
	}
	var found []*memory.File
	for _, m := range n.matches[own]() {
		if m.cosine < nearLikeness || len(found) == suggestionsOffered {
			break
		}
		// Require two shared words, since one may be a coincidence.
		if len(n.index().SharedTerms(own, m.position, 2)) == 2 {
			found = append(found, n.notes[m.position])
		}
	}
	return found
}

// BySubject returns the live notes of the folder in reading order: hubs first, then notes on one subject together.
func (n *Notes) BySubject() []*memory.File {
	var hubs, rest []*memory.File
	for _, note := range n.folder.Notes {
		_, ordinary := n.position[note.Path]
		switch {
		case ordinary || note.Retired():
		case note.Kind == memory.Hub:
			hubs = append(hubs, note)
		default:
			rest = append(rest, note)
		}
	}
	ordered := hubs
	for _, position := range n.likenessNetwork().readingOrder() {
		ordered = append(ordered, n.notes[position])
	}
	return append(ordered, rest...)
}

// likenessNetwork joins each note to those closest in wording. A link between the two makes the edge heavier.
func (n *Notes) likenessNetwork() network {
	graph := make(network, len(n.notes))
	for own, matches := range parallel.Map(n.matches, func(find func() []match) []match { return find() }) {
		for _, m := range matches {
			weight := m.cosine
			leadsThere := func(link memory.Link) bool { return link.To == n.notes[m.position] }
			if slices.ContainsFunc(n.notes[own].Links, leadsThere) {
				weight += weakestTie
			}
			if weight >= leastLikeness {
				graph.join(own, m.position, weight)
			}
		}
	}
	return graph
}

// readingOrder returns the nodes so that each community is contiguous, and closely tied nodes are near each other.
// Each node starts as a run of its own. Runs are concatenated along the edges, the heaviest first,
// and along the edges inside a community before any others.
func (g network) readingOrder() []int {
	const largestSubject = 30
	type pair struct {
		a, b   int
		weight float64
	}
	community := g.communities(largestSubject)
	var inside, across []pair
	runs := make([][]int, len(g))
	runOf := make([]int, len(g))
	for a, edges := range g {
		runs[a] = []int{a}
		runOf[a] = a
		for _, e := range edges {
			switch {
			case e.to < a:
			case community[a] == community[e.to]:
				inside = append(inside, pair{a, e.to, e.weight})
			default:
				across = append(across, pair{a, e.to, e.weight})
			}
		}
	}
	heaviestFirst := func(x, y pair) int { return cmp.Or(cmp.Compare(y.weight, x.weight), x.a-y.a, x.b-y.b) }
	slices.SortFunc(inside, heaviestFirst)
	slices.SortFunc(across, heaviestFirst)
	for _, p := range slices.Concat(inside, across) {
		longer := runOf[p.a]
		shorter := runOf[p.b]
		if longer == shorter {
			continue
		}
		if len(runs[longer]) < len(runs[shorter]) {
			longer, shorter = shorter, longer
		}
		for _, node := range runs[shorter] {
			runOf[node] = longer
		}
		runs[longer] = append(runs[longer], runs[shorter]...)
		runs[shorter] = nil
	}
	return slices.Concat(runs...)
}
