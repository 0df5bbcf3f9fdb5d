package facts

import (
	"math"
	"slices"

	"mnemolint/rules/internal/words"
)

// termSet is sorted, and holds each term once.
type termSet []words.Term

// setOf builds the set of the tokens' terms in room.
func setOf(room termSet, tokens []words.Token) termSet {
	set := room[:0]
	for _, token := range tokens {
		set = append(set, token.Term)
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func union(sets ...[]words.Term) termSet {
	all := slices.Concat(sets...)
	slices.Sort(all)
	return slices.Compact(all)
}

func (s termSet) shared(other termSet) int {
	count := 0
	for i, j := 0, 0; i < len(s) && j < len(other); {
		a, b := s[i], other[j]
		if a == b {
			count++
		}
		if a <= b {
			i++
		}
		if a >= b {
			j++
		}
	}
	return count
}

func cosine(shared, a, b int) float64 { return float64(shared) / math.Sqrt(float64(max(1, a*b))) }

// termSpread says in which passages a term first and last stands.
type termSpread struct {
	first, last int
	inTopic     bool
}

// spread has one item for each distinct term of the note.
func (r *reading) spread() []termSpread {
	if r.spreads != nil {
		return r.spreads
	}
	// Sorting term and passage as one number is several times quicker than a map.
	uses := make([]uint64, 0, len(r.Body))
	for i, p := range r.passages {
		for _, term := range p.terms {
			uses = append(uses, uint64(term)<<32|uint64(i))
		}
	}
	slices.Sort(uses)
	r.spreads = make([]termSpread, 0, len(uses))
	topic := r.topic
	for i, use := range uses {
		term, at := words.Term(use>>32), int(uint32(use))
		if i > 0 && words.Term(uses[i-1]>>32) == term {
			r.spreads[len(r.spreads)-1].last = at
			continue
		}
		for len(topic) > 0 && topic[0] < term {
			topic = topic[1:]
		}
		r.spreads = append(r.spreads, termSpread{at, at, len(topic) > 0 && topic[0] == term})
	}
	return r.spreads
}
