package words

import "slices"

// Set is sorted, and holds each term once.
type Set []Term

// SetOf builds the set of the tokens' terms in room.
func SetOf(room Set, tokens []Token) Set {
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

// Union returns the set of all the terms.
func Union(sets ...[]Term) Set {
	all := slices.Concat(sets...)
	slices.Sort(all)
	return slices.Compact(all)
}

// Shared counts the terms that are in both sets.
func (s Set) Shared(other Set) int {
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
