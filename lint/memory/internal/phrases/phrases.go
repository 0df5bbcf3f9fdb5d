// Package phrases finds many names in a text in one pass. Letter case, Unicode
// normal form and line wrapping make no difference.
package phrases

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/internal/words"
)

// Set maps phrases to values, by the running hash of their tokens.
type Set[T any] struct {
	values map[uint64]T
	// filter is a bit filter of phrase prefixes and complete phrases. It fits in the CPU cache,
	// so only a likely match needs a map lookup.
	filter []uint64
	// seconds records which punctuation follows the first token of any phrase. If no phrase has a
	// space, that rules out most words cheaply.
	seconds [256]bool
}

// Match is a phrase found in a text.
type Match[T any] struct {
	Start, End int
	Value      T
}

// longest is the longest phrase in bytes, which limits the work at each word. No file name is longer.
const longest = 255

// NewSet returns an empty set with capacity for about size items.
func NewSet[T any](size int) *Set[T] {
	return &Set[T]{values: make(map[uint64]T, 2*size), filter: make([]uint64, 2<<bits.Len(uint(size+64)))}
}

func (s *Set[T]) bits(hash uint64) (word *uint64, mask uint64) {
	hash *= 0x9E3779B97F4A7C15
	return &s.filter[hash>>20&uint64(len(s.filter)-1)], 1<<(hash>>58) | 1<<(hash>>52&63)
}

func (s *Set[T]) remember(hash uint64) {
	word, mask := s.bits(hash)
	*word |= mask
}

func (s *Set[T]) mayKnow(hash uint64) bool {
	word, mask := s.bits(hash)
	return *word&mask == mask
}

// markAt returns the hyphen, underscore or dot at offset, or 0 for all else.
func markAt(text string, offset int) byte {
	if offset < len(text) && (text[offset] == '-' || text[offset] == '_' || text[offset] == '.') {
		return text[offset]
	}
	return 0
}

// Add adds a phrase, and calls update to set its value. It ignores a phrase of fewer than two tokens.
func (s *Set[T]) Add(phrase string, update func(*T)) {
	if phrase == "" || len(phrase) > longest {
		return
	}
	_, second := nextToken(phrase, 0, emptyHash)
	s.seconds[markAt(phrase, second)] = true
	hash := emptyHash
	for offset := 0; offset < len(phrase); {
		hash, offset = nextToken(phrase, offset, hash)
		s.remember(hash)
	}
	// A complete phrase is stored as the complement of its hash, to tell it from a prefix.
	s.remember(^hash)
	value := s.values[hash]
	update(&value)
	s.values[hash] = value
}

// Clone returns a set to which more can be added.
func (s *Set[T]) Clone() *Set[T] {
	return &Set[T]{maps.Clone(s.values), slices.Clone(s.filter), s.seconds}
}

// Find yields the longest phrases in text[start:end] whose value counts accepts. It skips a match
// that is part of a longer identifier.
func (s *Set[T]) Find(text string, start, end int, counts func(T) bool) iter.Seq[Match[T]] {
	return func(yield func(Match[T]) bool) {
		text := text[:end]
		for joiner := -1; start < end; {
			// If every phrase has a hyphen, underscore or dot after its first token, skip ahead
			// to the next such character.
			if !s.seconds[0] && start > joiner {
				joiner = start + strings.IndexAny(text[start:], joiners)
				if joiner < start {
					return
				}
				start += strings.LastIndexByte(text[start:joiner], ' ') + 1
			}
			if text[start] == ' ' {
				start++
				continue
			}
			hash, next := nextToken(text, start, emptyHash)
			if s.seconds[markAt(text, next)] && s.mayKnow(hash) && !joinedBefore(text, start) {
				match := s.longestFrom(text, start, next, hash, counts)
				if match.End > 0 {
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

func (s *Set[T]) longestFrom(text string, start, end int, hash uint64, counts func(T) bool) (match Match[T]) {
	for s.mayKnow(hash) {
		if s.mayKnow(^hash) && !joinedAfter(text, end) {
			value, known := s.values[hash]
			if known && counts(value) {
				match = Match[T]{start, end, value}
			}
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
	halfWords := 0
	for start, word := range words.All(name) {
		before, _ := utf8.DecodeLastRuneInString(name[:start])
		first, _ := utf8.DecodeRuneInString(word)
		if words.IsUnspaced(first) {
			halfWords += utf8.RuneCountInString(word)
		} else if before != '\'' && before != '’' || halfWords == 0 {
			halfWords += 2
		}
	}
	return halfWords >= 4
}
