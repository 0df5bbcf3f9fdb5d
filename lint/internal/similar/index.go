// Package similar finds the notes most similar to a given one, by TF-IDF over an inverted index. Each query has a fixed
// budget, so the total cost is linear in the number of notes.
package similar

import (
	"cmp"
	"math"
	"slices"

	"mnemolint/lint/internal/document"
	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/internal/words"
)

// Collection holds the documents of one folder, by their position in the slice given to New.
type Collection struct {
	documents []*document.Document
	// vectors holds each document's weighted terms, heaviest first. Terms that no other document has are left out.
	vectors [][]weighted
	// headlines holds vectors for each document's name and description alone.
	headlines [][]weighted
	terms     vocabulary
	// rarity is the inverse document frequency of each term.
	rarity []float64
	// postings[starts[id]:starts[id+1]] are the documents of one term.
	postings []weighted
	starts   []int32
	scratch  scratchPool
}

// weighted is a term's weight in a document. In a vector, id identifies the term; in a posting,
// it identifies the document.
type weighted struct {
	id     int32
	weight float32
}

const (
	// headlineWeight is how many uses in the body one use in the headline is worth.
	headlineWeight = 2
	// vectorLength is how many of a document's terms are kept.
	vectorLength = 160
	// postingsLength is how many documents are kept for a term. A more common term says little about similarity.
	postingsLength = 128
)

// New indexes documents.
func New(documents []*document.Document) *Collection {
	x := &Collection{
		documents: documents,
		vectors:   make([][]weighted, len(documents)),
		headlines: make([][]weighted, len(documents)),
	}
	for i, note := range documents {
		x.headlines[i], x.vectors[i] = x.terms.count(note, int32(i))
	}
	x.rarity = make([]float64, len(x.terms.entries))
	for id := 1; id < len(x.rarity); id++ {
		x.rarity[id] = math.Log(float64(len(documents)+1) / float64(x.terms.entries[id].holders))
	}
	parallel.Times(len(documents), func(i int) {
		x.headlines[i], x.vectors[i] = x.weigh(x.headlines[i]), x.weigh(x.vectors[i])
	})
	x.invert()
	return x
}

// weigh converts term counts to a unit vector, in place. It orders them with a counting sort,
// since an approximate order is enough.
func (x *Collection) weigh(counts []weighted) []weighted {
	const grades, gradesPerUnit = 128, 6
	grade := func(term weighted) int { return max(0, grades-1-int(term.weight*gradesPerUnit)) }
	var places [grades + 1]int32
	shared := make([]weighted, 0, 512)
	squares := 0.0
	for _, term := range counts {
		weight := (1 + logOf(int(term.weight))) * x.rarity[term.id]
		// The conversion forbids a fused multiply-add, which would differ between processors.
		squares += float64(weight * weight)
		term.weight = float32(weight)
		if x.terms.entries[term.id].holders > 1 {
			shared = append(shared, term)
			places[grade(term)+1]++
		}
	}
	for i := range grades {
		places[i+1] += places[i]
	}
	length := float32(math.Sqrt(squares))
	for _, term := range shared {
		place := &places[grade(term)]
		counts[*place] = weighted{term.id, term.weight / length}
		*place++
	}
	return counts[:min(len(shared), vectorLength)]
}

func logOf(n int) float64 { return math.Log(float64(n)) }

func heaviestFirst(a, b weighted) int {
	if a.weight != b.weight {
		return cmp.Compare(b.weight, a.weight)
	}
	return int(a.id - b.id)
}

func (x *Collection) invert() {
	x.starts = make([]int32, len(x.terms.entries)+1)
	for _, vector := range x.vectors {
		for _, term := range vector {
			x.starts[term.id+1] = min(x.starts[term.id+1]+1, postingsLength)
		}
	}
	for id := range x.terms.entries {
		x.starts[id+1] += x.starts[id]
	}
	x.postings = make([]weighted, x.starts[len(x.terms.entries)])
	next := slices.Clone(x.starts)
	for i, vector := range x.vectors {
		for _, term := range vector {
			if next[term.id] < x.starts[term.id+1] {
				x.postings[next[term.id]] = weighted{int32(i), term.weight}
				next[term.id]++
			}
		}
	}
}

// Holders returns how many documents have a term.
func (x *Collection) Holders(term words.Term) int {
	return int(x.terms.entries[x.terms.slot(term).id].holders)
}
