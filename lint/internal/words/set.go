package words

import "slices"

// Set is a sorted slice of distinct terms.
type Set []Term

// SetOf returns the set of the tokens' terms. It reuses room as its buffer.
func SetOf(room Set, tokens []Token) Set {
	set := slices.Grow(room[:0], len(tokens))
	for _, token := range tokens {
		set = append(set, token.Term)
	}
	slices.Sort(set)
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
		a := s[i]
		b := other[j]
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
