package words

import (
	_ "embed"
	"strings"
	"sync"
)

// functionWordList holds words that say nothing of a subject, one language a
// line, without accents. One that is a common English noun is left out.
//
//go:embed function_words.txt
var functionWordList string

// functionCharacters are the Chinese and Korean ones: particles, pronouns and the like.
const functionCharacters = "的了是在和与與或也都就而及把被这這那个個我你他她它们們之其不有要会會将將每" + "은는을를에의다니습"

// hashSet is an open-addressed table: it is asked about every word of every note.
type hashSet [4096]uint32

func (s *hashSet) slot(h uint32) *uint32 {
	i := h >> 20
	for s[i] != 0 && s[i] != h {
		i = (i + 1) % uint32(len(s))
	}
	return &s[i]
}

func (s *hashSet) has(h uint32) bool { return *s.slot(h) != 0 }

var functionWords = sync.OnceValue(func() *hashSet {
	var set hashSet
	for word := range strings.FieldsSeq(functionWordList) {
		*set.slot(hash(word)) = hash(word)
	}
	return &set
})
