package similar

import (
	"slices"
	"sync"

	"mnemolint/rules/internal/words"
)

// Neighbour is a document and its cosine with the one asked about, as far as the budget went.
type Neighbour struct {
	Position int
	Score    float32
}

type scratch struct {
	scores  []float32
	touched []int32
	weights []float32
}

type scratchPool struct{ sync.Pool }

func (x *Index) borrow() *scratch {
	if s, ok := x.scratch.Get().(*scratch); ok {
		return s
	}
	return &scratch{scores: make([]float32, len(x.documents)), weights: make([]float32, len(x.terms.entries))}
}

// Nearest returns at most count documents before position limit that are most
// like document i, best first. It stops after about budget postings.
func (x *Index) Nearest(i, limit, count, budget int) []Neighbour {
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
		if budget -= len(postings); budget <= 0 {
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

	neighbours := make([]Neighbour, len(best))
	for j, found := range best {
		neighbours[j] = Neighbour{int(found.id), found.weight}
	}
	return neighbours
}

func keepBest(best []weighted, candidate weighted, count int) []weighted {
	at, _ := slices.BinarySearchFunc(best, candidate, heaviestFirst)
	best = slices.Insert(best, at, candidate)
	return best[:min(len(best), count)]
}

// Compare returns the cosine of two documents, and at most count of the terms that add most to it.
func (x *Index) Compare(a, b, count int) (cosine float32, shared []words.Term) {
	s := x.borrow()
	defer x.scratch.Put(s)
	for _, term := range x.vectors[a] {
		s.weights[term.id] = term.weight
	}
	best := make([]weighted, 0, count+1)
	for _, term := range x.vectors[b] {
		if product := float32(term.weight * s.weights[term.id]); product > 0 {
			cosine += product
			best = keepBest(best, weighted{term.id, product}, count)
		}
	}
	for _, term := range x.vectors[a] {
		s.weights[term.id] = 0
	}
	for _, term := range best {
		shared = append(shared, x.terms.entries[term.id].term)
	}
	return cosine, shared
}
