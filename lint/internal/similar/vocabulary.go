package similar

import (
	"slices"

	"mnemolint/lint/internal/document"
	"mnemolint/lint/internal/words"
)

// vocabulary assigns an id to each term of a folder. It is an open-addressing hash table, since it is consulted for
// every token and a Go map is several times slower.
type vocabulary struct {
	slots   []slot
	entries []entry
	counts  []weighted
}

// slot is a cell of the hash table. It is free if id is 0, so entries[0] is unused.
type slot struct {
	term words.Term
	id   int32
}

type entry struct {
	term    words.Term
	holders int32
	// lastHolder is the 1-based position of the last document with this term. place is the term's
	// index in that document's counts.
	lastHolder, place int32
}

func (v *vocabulary) slot(term words.Term) *slot {
	mask := uint32(len(v.slots) - 1)
	i := uint32(uint64(term)*0x9E3779B97F4A7C15>>32) & mask
	for v.slots[i].id != 0 && v.slots[i].term != term {
		i = (i + 1) & mask
	}
	return &v.slots[i]
}

func (v *vocabulary) grow() {
	if v.entries == nil {
		v.entries = make([]entry, 1)
	}
	v.slots = make([]slot, max(1<<12, 2*len(v.slots)))
	for id, known := range v.entries[1:] {
		*v.slot(known.term) = slot{known.term, int32(id + 1)}
	}
}

// count returns how often a document uses each of its terms: in its headline, and in all.
func (v *vocabulary) count(note *document.Document, position int32) (headline, all []weighted) {
	v.counts = v.counts[:0]
	for _, term := range note.Headline {
		v.add(term, position+1, headlineWeight)
	}
	headline = slices.Clone(v.counts)
	for _, token := range note.Body {
		v.add(token.Term, position+1, 1)
	}
	return headline, slices.Clone(v.counts)
}

func (v *vocabulary) add(term words.Term, holder int32, uses float32) {
	if 2*len(v.entries) >= len(v.slots) {
		v.grow()
	}
	found := v.slot(term)
	if found.id == 0 {
		*found = slot{term, int32(len(v.entries))}
		v.entries = append(v.entries, entry{term: term})
	}
	known := &v.entries[found.id]
	if known.lastHolder != holder {
		known.holders++
		known.lastHolder = holder
		known.place = int32(len(v.counts))
		v.counts = append(v.counts, weighted{id: found.id})
	}
	v.counts[known.place].weight += uses
}
