package prose

import (
	"slices"

	"mnemolint/lint/memory"
)

// Tie is how closely a note is related to another: their cosine similarity, plus a bonus if they are linked.
type Tie struct {
	Note   *memory.File
	Weight float64
}

const (
	linkWeight = 0.25
	// weakestTie is the cosine similarity below which two notes count as unrelated.
	weakestTie = 0.06
	// tiesByWords and tiesByLinks limit the number of ties for one note, and so the work for a folder.
	tiesByWords, tiesByLinks = 8, 32
)

// Ties returns the notes most closely related to a note. They are used both to group notes and to place a new entry.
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
