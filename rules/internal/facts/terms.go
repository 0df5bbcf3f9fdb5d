package facts

import (
	"math"
	"math/bits"
	"slices"

	"mnemolint/rules/internal/words"
)

// termSet is sorted, and holds each term once.
type termSet []words.Term

// setOf builds the set of the tokens' terms in room.
func setOf(room termSet, tokens []words.Token) termSet {
	const bucketBits, mostForBuckets = 7, 512
	// Terms are hashes, so dealing them out by their top bits all but sorts them.
	var places [1<<bucketBits + 1]int32
	for _, token := range tokens {
		places[token.Term>>(32-bucketBits)+1]++
	}
	for i := range 1 << bucketBits {
		places[i+1] += places[i]
	}
	set := slices.Grow(room[:0], len(tokens))[:len(tokens)]
	for _, token := range tokens {
		place := &places[token.Term>>(32-bucketBits)]
		set[*place] = token.Term
		*place++
	}
	if len(set) > mostForBuckets {
		slices.Sort(set)
	}
	for i := range set {
		for j := i; j > 0 && set[j] < set[j-1]; j-- {
			set[j], set[j-1] = set[j-1], set[j]
		}
	}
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
	term        words.Term
	first, last int16
	inTopic     bool
}

// spread has one item for each distinct term of the note.
func (r *reading) spread() []termSpread {
	if len(r.spreads) > 0 {
		return r.spreads
	}
	uses := 0
	for _, p := range r.passages {
		uses += len(p.terms)
	}
	// An open-addressed table of positions in spreads, from 1: several times quicker than a map.
	r.table = append(r.table[:0], make([]int32, 2<<bits.Len(uint(uses)))...)
	table := r.table
	find := func(term words.Term) *int32 {
		i := int(term>>1) & (len(table) - 1)
		for table[i] != 0 && r.spreads[table[i]-1].term != term {
			i = (i + 1) & (len(table) - 1)
		}
		return &table[i]
	}
	for i, p := range r.passages {
		for _, term := range p.terms {
			slot := find(term)
			if *slot == 0 {
				r.spreads = append(r.spreads, termSpread{term: term, first: int16(i)})
				*slot = int32(len(r.spreads))
			}
			r.spreads[*slot-1].last = int16(i)
		}
	}
	for _, term := range r.topic {
		if slot := find(term); *slot != 0 {
			r.spreads[*slot-1].inTopic = true
		}
	}
	return r.spreads
}
