package facts

import (
	"math"
	"math/bits"

	"mnemolint/lint/internal/words"
)

func cosine(shared, a, b int) float64 { return float64(shared) / math.Sqrt(float64(max(1, a*b))) }

// termSpread holds the first and last passage in which a term occurs.
type termSpread struct {
	term        words.Term
	first, last int16
	inTopic     bool
}

// spread returns one termSpread for each distinct term of the note.
func (r *reading) spread() []termSpread {
	if len(r.spreads) > 0 {
		return r.spreads
	}
	uses := 0
	for _, p := range r.passages {
		uses += len(p.terms)
	}
	// table is an open-addressing hash table of 1-based indexes into spreads. It is several times faster than a map.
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
		slot := find(term)
		if *slot != 0 {
			r.spreads[*slot-1].inTopic = true
		}
	}
	return r.spreads
}
