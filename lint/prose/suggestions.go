package prose

import (
	"cmp"
	"math"
	"slices"

	"mnemolint/lint/internal/similar"
	"mnemolint/lint/memory"
)

const (
	suggestionsOffered = 3
	// suggestionCandidates notes are picked by similarity, within a budget. The folder's links
	// are then used to rank them.
	suggestionCandidates = 16
	suggestionBudget     = 1000
	// leastLikeness is the cosine similarity below which shared words are a coincidence.
	leastLikeness = 0.03
	// Below nearLikeness, the first suggestion is more often wrong than right, measured against
	// the links that authors made.
	nearLikeness = 0.08
	sureLikeness = 0.12
	// At repeatLikeness or above, two notes may well state the same fact.
	repeatLikeness = 0.7
)

// Suggestion is a note that is worth a link, and why.
type Suggestion struct {
	Note *memory.File
	// LinksHere is set if it links to the note that the suggestion is for.
	LinksHere bool
	// Shared holds the words that do most to make the two alike.
	Shared []string
	// Likeness is the cosine similarity of the two notes.
	Likeness float64
}

// Suggest returns up to three notes to link from a note, best first.
func (n *Notes) Suggest(note *memory.File) []Suggestion {
	own, ordinary := n.position[note.Path]
	if ordinary {
		return slices.Clone(n.suggestions[own]())
	}
	return nil
}

// IsNear reports whether the suggestion rests on more than a few shared words.
func (s Suggestion) IsNear() bool { return s.LinksHere || s.Likeness >= nearLikeness }

// NearCopy returns the suggested note that is nearly a copy of note, or nil.
func (n *Notes) NearCopy(note *memory.File) *memory.File {
	own, _ := n.Copied(note)
	for _, suggestion := range n.Suggest(note) {
		other, _ := n.Copied(suggestion.Note)
		if own.Original == suggestion.Note || other.Original == note || suggestion.Likeness >= repeatLikeness {
			return suggestion.Note
		}
	}
	return nil
}

// HasSureLink reports whether a note and its first suggestion are each other's closest match, and
// similar enough to link without review.
func (n *Notes) HasSureLink(note *memory.File) bool {
	there := n.Suggest(note)
	if len(there) == 0 || !there[0].LinksHere && there[0].Likeness < sureLikeness {
		return false
	}
	back := n.Suggest(there[0].Note)
	return len(back) > 0 && back[0].Note == note
}

func (n *Notes) suggest(own int) []Suggestion {
	note := n.notes[own]
	index := n.index()
	candidates := index.Nearest(own, len(n.notes), suggestionCandidates, suggestionBudget)
	var backlinks []*memory.File
	for _, other := range n.folder.Backlinks(note) {
		position, ordinary := n.position[other.Path]
		if ordinary && len(backlinks) < suggestionCandidates {
			backlinks = append(backlinks, other)
			if !slices.Contains(candidates, position) {
				candidates = append(candidates, position)
			}
		}
	}

	type ranked struct {
		position int
		similar.Likeness
		score float64
	}
	ranking := make([]ranked, len(candidates))
	for i, likeness := range index.Compare(own, candidates) {
		ranking[i] = ranked{candidates[i], likeness, n.worthLinking(note, n.notes[candidates[i]], likeness, backlinks)}
	}
	slices.SortStableFunc(ranking, func(a, b ranked) int { return cmp.Compare(b.score, a.score) })

	var suggestions []Suggestion
	for _, r := range ranking {
		suggestion := Suggestion{
			Note:      n.notes[r.position],
			LinksHere: slices.Contains(backlinks, n.notes[r.position]),
			Likeness:  float64(r.Cosine),
		}
		shared := index.SharedTerms(own, r.position, 3)
		// A single shared word is a coincidence, unless it is in the other note's name or description.
		oneWordTells := len(shared) == 1 && r.Cosine >= 2*leastLikeness && r.Headline != 0
		isAlike := r.Cosine >= leastLikeness && (len(shared) > 1 || oneWordTells)
		if !isAlike && !suggestion.LinksHere {
			continue
		}
		for _, term := range shared {
			suggestion.Shared = append(suggestion.Shared, n.documents[own]().Spelling(term))
		}
		suggestions = append(suggestions, suggestion)
		if len(suggestions) == suggestionsOffered {
			break
		}
	}
	return suggestions
}

// worthLinking returns a candidate's score: its similarity, raised by each sign that authors would link to it.
func (n *Notes) worthLinking(note, other *memory.File, likeness similar.Likeness, backlinks []*memory.File) float64 {
	const sign = 1.3
	score := float64(likeness.Cosine + likeness.Headline)
	if slices.Contains(backlinks, other) {
		score = (score + leastLikeness) * sign
	}
	// Notes that are linked from the same note, listed side by side or written in one session tend to belong together.
	linkers := n.folder.Backlinks(other)
	if slices.ContainsFunc(backlinks, func(from *memory.File) bool { return slices.Contains(linkers, from) }) {
		score *= sign
	}
	if slices.Contains(n.neighbours()[note], other) {
		score *= sign
	}
	session := note.Session()
	if session != "" && session == other.Session() {
		score *= sign
	}
	popularity := 1 + float64((sign-1)*math.Log1p(float64(len(linkers))))
	// Lower the score of a long note, since it shares words with everything.
	const typicalSize = 1000
	return score * popularity / math.Log(float64(max(typicalSize, len(other.Text))))
}

// findNeighbours returns, for each note, those listed just before and after it.
func (n *Notes) findNeighbours() map[*memory.File][]*memory.File {
	neighbours := map[*memory.File][]*memory.File{}
	entries := n.folder.Index.Entries
	for i := 1; i < len(entries); i++ {
		before := entries[i-1].To
		after := entries[i].To
		neighbours[before], neighbours[after] = append(neighbours[before], after), append(neighbours[after], before)
	}
	return neighbours
}
