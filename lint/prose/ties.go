package prose

import (
	"slices"

	"mnemolint/lint/memory"
)

// Tie is how strongly a note belongs with another: the cosine of their words, and more for a link.
type Tie struct {
	Note   *memory.File
	Weight float64
}

const (
	linkWeight = 0.25
	// weakestTie is the cosine under which two notes are not about the same thing.
	weakestTie = 0.06
	// tiesByWords and tiesByLinks bound the ties of one note, and so the work for a folder.
	tiesByWords, tiesByLinks = 8, 32
)

// Ties returns the ordinary notes that one belongs with. Grouping notes and placing an entry both go by them.
func (n *Notes) Ties(note *memory.File) []Tie {
	own, ordinary := n.position[note.Path]
	if !ordinary {
		return nil
	}
	var others []int
	for _, other := range slices.Concat(n.folder.Outgoing(note), n.folder.Backlinks(note)) {
		if position, ordinary := n.position[other.Path]; ordinary && len(others) < tiesByLinks &&
			!slices.Contains(others, position) {
			others = append(others, position)
		}
	}
	linked := len(others)
	for _, position := range n.index().Nearest(own, len(n.notes), tiesByWords, suggestionBudget) {
		if !slices.Contains(others, position) {
			others = append(others, position)
		}
	}
	var ties []Tie
	for i, likeness := range n.index().Compare(own, others) {
		tie := Tie{n.notes[others[i]], float64(likeness.Cosine)}
		if i < linked {
			tie.Weight += linkWeight
		}
		if tie.Weight >= weakestTie {
			ties = append(ties, tie)
		}
	}
	return ties
}
