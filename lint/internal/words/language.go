package words

import (
	"strings"
	"sync"
	"unicode"
)

// languages names the lines of function_words.txt, then the scripts that are known by their characters.
var languages = [...]string{"en", "fr", "de", "es", "pt", "it", "nl", "tr", "ru", "zh", "ja", "ko"}

const chinese, japanese, korean = 9, 10, 11

var languageOfWord = sync.OnceValue(func() map[string]int {
	known := map[string]int{}
	for language, line := range strings.Split(functionWordList, "\n") {
		for word := range strings.FieldsSeq(line) {
			_, taken := known[word]
			if !taken {
				known[word] = language
			}
		}
	}
	return known
})

// Language returns the code of the main language of text, or "en" if it cannot tell.
func Language(text string) string {
	var votes [len(languages)]int
	for _, word := range All(text) {
		language, known := languageOfWord()[Fold(word)]
		if known {
			// Give extra weight here, since shared words such as "de", "que" and "la" are all counted as French.
			votes[language] += 6
			if languages[language] == "fr" && len(word) <= 3 {
				votes[language] -= 4
			}
			continue
		}
		for _, r := range word {
			switch {
			case unicode.Is(unicode.Hiragana, r):
				votes[japanese] += 4
			case unicode.Is(unicode.Han, r):
				votes[chinese]++
			case unicode.Is(unicode.Hangul, r):
				votes[korean]++
			}
		}
	}
	best := 0
	for language, count := range votes {
		if count > votes[best] {
			best = language
		}
	}
	return languages[best]
}
