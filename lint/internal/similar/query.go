package similar

import (
	"slices"
	"sync"

	"mnemolint/lint/internal/words"
)

type scratch struct {
	scores  []float32
	touched []int32
	weights []float32
}

type scratchPool struct{ sync.Pool }

func (x *Collection) borrow() *scratch {
	s, ok := x.scratch.Get().(*scratch)
	if ok {
		return s
	}
	return &scratch{scores: make([]float32, len(x.documents)), weights: make([]float32, len(x.terms.entries))}
}

// Nearest returns at most count documents before position limit that are most
// like document i, best first. It stops after about budget postings.
func (x *Collection) Nearest(i, limit, count, budget int) []int {
	s := x.borrow()
	defer x.scratch.Put(s)
	for _, term := range x.vectors[i] {
		postings := x.postings[x.starts[term.id]:x.starts[term.id+1]]
		for _, holder := range postings {
			if s.scores[holder.id] == 0 {
				s.touched = append(s.touched, holder.id)
			}
			s.scores[holder.id] += float32(term.weight * holder.weight)
		}
		budget -= len(postings)
		if budget <= 0 {
			break
		}
	}

	best := make([]weighted, 0, count+1)
	for _, id := range s.touched {
		candidate := weighted{id, s.scores[id]}
		s.scores[id] = 0
		if int(id) != i && int(id) < limit && (len(best) < count || candidate.weight >= best[count-1].weight) {
			best = keepBest(best, candidate, count)
		}
	}
	s.touched = s.touched[:0]

	neighbours := make([]int, len(best))
	for j, found := range best {
		neighbours[j] = int(found.id)
	}
	return neighbours
}

func keepBest(best []weighted, candidate weighted, count int) []weighted {
	at, _ := slices.BinarySearchFunc(best, candidate, heaviestFirst)
	best = slices.Insert(best, at, candidate)
	return best[:min(len(best), count)]
}

// Likeness says how alike two documents are.
type Likeness struct {
	Cosine float32
	// Headline is the cosine similarity between the first document and the second's name and description.
	Headline float32
}

// Compare returns the likeness of document i to each of the others.
func (x *Collection) Compare(i int, others []int) []Likeness {
	likenesses := make([]Likeness, len(others))
	x.withWeightsOf(i, func(weights []float32) {
		for j, other := range others {
			likenesses[j] = Likeness{dot(weights, x.vectors[other]), dot(weights, x.headlines[other])}
		}
	})
	return likenesses
}

// SharedTerms returns up to count terms that contribute most to two documents' similarity. Numbers are left out, since
// they tell a reader nothing.
func (x *Collection) SharedTerms(i, other, count int) []words.Term {
	best := make([]weighted, 0, count+1)
	x.withWeightsOf(i, func(weights []float32) {
		for _, term := range x.vectors[other] {
			if weights[term.id] > 0 && !x.terms.entries[term.id].term.IsFigure() {
				best = keepBest(best, weighted{term.id, term.weight * weights[term.id]}, count)
			}
		}
	})
	shared := make([]words.Term, len(best))
	for j, term := range best {
		shared[j] = x.terms.entries[term.id].term
	}
	return shared
}

func (x *Collection) withWeightsOf(i int, use func(byTerm []float32)) {
	s := x.borrow()
	defer x.scratch.Put(s)
	for _, term := range x.vectors[i] {
		s.weights[term.id] = term.weight
	}
	use(s.weights)
	for _, term := range x.vectors[i] {
		s.weights[term.id] = 0
	}
}

func dot(byTerm []float32, vector []weighted) (sum float32) {
	for _, term := range vector {
		sum += float32(term.weight * byTerm[term.id])
	}
	return sum
}
