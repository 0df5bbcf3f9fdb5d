// Package phrases finds many names in a text in one pass. Letter case, Unicode
// normal form and line wrapping make no difference.
package phrases

import (
	"iter"
	"strings"
)

// Set maps phrases to values. It is a trie of tokens, kept as a table of the
// running hash of each prefix.
type Set[T any] struct {
	// prefixes holds an index into values, or 0 where no phrase ends.
	prefixes map[uint64]int32
	values   [][]T
	// openers has a bit for each first token. It fits the cache, so most words never reach the table.
	openers [1 << 12]uint64
}

// Match is a phrase found in a text.
type Match[T any] struct {
	Start, End int
	Values     []T
}

// longest bounds the work at each word; no file name is longer.
const longest = 255

// NewSet returns an empty set with room for the names of about size things.
func NewSet[T any](size int) *Set[T] {
	return &Set[T]{prefixes: make(map[uint64]int32, 4*size), values: make([][]T, 1, 2*size+1)}
}

// Add files value under phrase.
func (s *Set[T]) Add(phrase string, value T) {
	if phrase == "" || len(phrase) > longest {
		return
	}
	hash := emptyHash
	for offset := 0; offset < len(phrase); {
		first := offset == 0
		if hash, offset = nextToken(phrase, offset, hash); first {
			word, bit := s.opener(hash)
			*word |= bit
		}
		if _, known := s.prefixes[hash]; !known {
			s.prefixes[hash] = 0
		}
	}
	slot := s.prefixes[hash]
	if slot == 0 {
		slot = int32(len(s.values))
		s.prefixes[hash] = slot
		s.values = append(s.values, nil)
	}
	s.values[slot] = append(s.values[slot], value)
}

func (s *Set[T]) opener(hash uint64) (word *uint64, bit uint64) {
	return &s.openers[hash>>20%uint64(len(s.openers))], 1 << (hash % 64)
}

// Find yields the longest phrases in text[start:end] that stand on their own,
// not as part of a longer identifier.
func (s *Set[T]) Find(text string, start, end int) iter.Seq[Match[T]] {
	return func(yield func(Match[T]) bool) {
		text := text[:end]
		for start < end {
			if text[start] == ' ' {
				start++
				continue
			}
			hash, next := nextToken(text, start, emptyHash)
			if word, bit := s.opener(hash); *word&bit != 0 && !joinedBefore(text, start) {
				if match := s.longestFrom(text, start, next, hash); match.Values != nil {
					if !yield(match) {
						return
					}
					next = match.End
				}
			}
			start = next
		}
	}
}

func (s *Set[T]) longestFrom(text string, start, end int, hash uint64) (match Match[T]) {
	for slot, known := s.prefixes[hash]; known; slot, known = s.prefixes[hash] {
		if slot != 0 && !joinedAfter(text, end) {
			match = Match[T]{start, end, s.values[slot]}
		}
		if end == len(text) {
			break
		}
		hash, end = nextToken(text, end, hash)
	}
	return match
}

const joiners = "-_."

func joinedBefore(text string, start int) bool {
	return start >= 2 && strings.IndexByte(joiners, text[start-1]) >= 0 && isASCIIWord(text[start-2])
}

func joinedAfter(text string, end int) bool {
	return end+1 < len(text) && strings.IndexByte(joiners, text[end]) >= 0 && isASCIIWord(text[end+1])
}

// HasSeveralWords reports whether a name is long enough not to turn up by
// chance. In a script without spaces, two characters count as a word.
func HasSeveralWords(name string) bool {
	halfWords, inWord := 0, false
	for _, r := range name {
		switch {
		case isUnspaced(r):
			halfWords++
			inWord = false
		case isWord(r) && !inWord:
			halfWords += 2
			inWord = true
		case !isWord(r) && r != '\'' && r != '’':
			inWord = false
		}
	}
	return halfWords >= 4
}
