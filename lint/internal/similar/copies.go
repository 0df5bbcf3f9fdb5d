package similar

import (
	"math/bits"
	"slices"

	"mnemolint/lint/internal/document"
	"mnemolint/lint/internal/words"
)

const (
	// A copy shares its rarest terms with the original, so a small budget finds it.
	copyBudget     = 150
	copyCandidates = 3
	// leastCosine is a cheap first filter, so that most pairs skip the exact comparison.
	leastCosine = 0.3
	// leastOverlap is the share of two bodies' terms that a copy has in common with its original.
	leastOverlap = 0.6
	// In a note with fewer than shortNote terms, a few changed words may make it a different fact.
	shortNote   = 25
	mediumNote  = 60
	fewestTerms = 3
)

// Original returns the earlier document that document i nearly repeats, and the share of terms in common.
func (x *Collection) Original(i int) (position int, share float64, found bool) {
	candidates := x.Nearest(i, i, copyCandidates, copyBudget)
	for j, likeness := range x.Compare(i, candidates) {
		if likeness.Cosine < leastCosine ||
			roughOverlap(x.documents[i], x.documents[candidates[j]]) < leastOverlap-0.05 {
			continue
		}
		if share, isCopy := x.overlap(x.documents[i], x.documents[candidates[j]]); isCopy {
			return candidates[j], share, true
		}
	}
	return 0, 0, false
}

func (x *Collection) overlap(a, b *document.Document) (share float64, isCopy bool) {
	first := words.SetOf(nil, a.Body)
	second := words.SetOf(nil, b.Body)
	var common, total float64
	var shared int
	var own, ownFigures [2]int
	for side, terms := range [2]words.Set{first, second} {
		others := [2]words.Set{second, first}[side]
		for _, term := range terms {
			for len(others) > 0 && others[0] < term {
				others = others[1:]
			}
			// Give less weight to a term that many notes have, since it comes from a template or
			// the project's vocabulary.
			weight := 1 / max(1, logOf(x.Holders(term)))
			total += weight
			switch {
			case len(others) > 0 && others[0] == term:
				shared++
				common += weight
			case term.IsFigure():
				ownFigures[side]++
				fallthrough
			default:
				own[side]++
			}
		}
	}
	size := min(len(first), len(second))
	switch {
	case size < fewestTerms, common/(2*total-common) < leastOverlap:
		return 0, false
	case size < mediumNote && ownFigures[0] > 0 && ownFigures[1] > 0:
		return 0, false
	case size < shortNote && own[0] > 0 && own[1] > 0 && fillsSameForm(a, b, first, second):
		return 0, false
	case size < mediumNote && differInCode(a, b):
		return 0, false
	}
	return float64(shared) / float64(len(first)+len(second)), true
}

// roughOverlap estimates the share of terms in common from two bit sets, with no sorting. It
// saves a tenth of a whole run.
func roughOverlap(a, b *document.Document) float64 {
	var sets [2][64]uint64
	for side, note := range [2]*document.Document{a, b} {
		for _, token := range note.Body {
			sets[side][token.Term>>26] |= 1 << (token.Term >> 1 % 64)
		}
	}
	both, either := 0, 1
	for i := range sets[0] {
		both += bits.OnesCount64(sets[0][i] & sets[1][i])
		either += bits.OnesCount64(sets[0][i] | sets[1][i])
	}
	return float64(both+1) / float64(either)
}

// fillsSameForm reports whether the terms that two documents share come in the
// same order, as in a template whose blanks were filled in differently.
func fillsSameForm(a, b *document.Document, inA, inB []words.Term) bool {
	frame := func(note *document.Document, other []words.Term) []words.Term {
		var terms []words.Term
		for _, token := range note.Body {
			_, shared := slices.BinarySearch(other, token.Term)
			if shared && !slices.Contains(terms, token.Term) {
				terms = append(terms, token.Term)
			}
		}
		return terms
	}
	return slices.Equal(frame(a, inB), frame(b, inA))
}

// differInCode reports whether two short notes have different code blocks. Code has no terms, so
// the overlap would miss that.
func differInCode(a, b *document.Document) bool {
	code := func(note *document.Document) (terms []words.Term) {
		for _, block := range note.Note.Blocks {
			if block.IsCode() {
				terms = append(terms, words.Terms(note.Note.Slice(block.Span))...)
			}
		}
		return terms
	}
	first := code(a)
	second := code(b)
	changed := 0
	for _, term := range first[:min(len(first), mediumNote)] {
		if !slices.Contains(second, term) {
			changed++
		}
	}
	return len(second) > 0 && 4*changed > min(len(first), mediumNote)
}
