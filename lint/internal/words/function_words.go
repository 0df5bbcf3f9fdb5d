package words

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// functionWordList holds stop words, one language on each line, without accents. A word that is
// also a common English noun is left out.
//
//go:embed function_words.txt
var functionWordList string

// functionCharacters are Chinese stop words: particles, pronouns and the like.
const functionCharacters = "的了是在和与與或也都就而及把被这這那个個我你他她它们們之其不有要会會将將每"

// Korean attaches its particles and endings to the word. The longer ones come first.
var (
	koreanEndings = strings.Fields(`
		되었습니다 했습니다 있습니다 없습니다 하십시오 에서는 으로는 이라는 입니다 합니다 됩니다 습니다 하세요
		되었다 하지만 하도록 이므로 에서 으로 에게 까지 부터 처럼 보다 마다 에는 에도 이다 한다 된다 했다 하다
		되다 하는 되는 하고 되고 하여 해서 해야 하면 되면 하며 하지 되지 하기 이며 이고 라고 라는 이나 들은
		들이 들을 들의 이 가 은 는 을 를 에 의 와 과 도 로 만 한 된 할 될 함 됨 다`)
	koreanFunctionWords = strings.Fields(`
		그리고 그러나 그래서 하지만 따라서 또한 또는 때문 경우 위해 위한 대한 대해 통해 모든 모두 항상 반드시
		절대 다시 다른 같은 같이 이런 그런 이것 그것 있다 없다 있는 없는 있음 없음 있고 않다 않는 않고 않는다
		않음 한다 된다 합니다 됩니다 입니다 있습니다 없습니다 해야 하는 하지 하고 하면 에서 으로 에게 까지 부터
		에는 이다 아니라`)
)

// withoutKoreanEnding strips a Korean particle or ending, and returns "" for a stop word. It leaves at least two
// syllables, since many nouns end like a particle.
func withoutKoreanEnding(word string) string {
	const twoSyllables = 6
	if slices.Contains(koreanFunctionWords, word) {
		return ""
	}
	for _, ending := range koreanEndings {
		if stem, found := strings.CutSuffix(word, ending); found &&
			(len(stem) >= twoSyllables || len(ending) >= twoSyllables || strings.ContainsAny(ending, "은는을를")) {
			word = stem
			if slices.Contains(koreanFunctionWords, stem) {
				return ""
			}
			break
		}
	}
	return word
}

// hashSet is an open-addressing hash set. It is consulted for every word of every note, so it must be fast.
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
