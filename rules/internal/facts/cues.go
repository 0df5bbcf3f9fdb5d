package facts

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// cue is a set of the sections of cues.txt.
type cue uint16

const (
	why cue = 1 << iota
	how
	related
	support
	continues
	adds
	changes
	mixed
	container
	refers
	states
	article
	stepLabel
	setOff
	past
	forbids
)

func (c cue) has(other cue) bool { return c&other != 0 }

//go:embed cues.txt
var cueList string

// cuePhrases maps each phrase to its sections, and each beginning of one to none.
var cuePhrases = sync.OnceValue(func() map[string]cue {
	sections := map[string]cue{
		"[why]": why, "[how]": how, "[related]": related, "[support]": support, "[continues]": continues,
		"[adds]": adds, "[changes]": changes, "[mixed]": mixed, "[container]": container,
		"[refers]": refers, "[states]": states, "[article]": article, "[step]": stepLabel, "[set off]": setOff, "[past]": past,
		"[forbids]": forbids,
	}
	phrases := make(map[string]cue, 1200)
	var section cue
	for line := range strings.Lines(cueList) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		} else if line[0] == '[' {
			section = sections[line]
			continue
		}
		for phrase := range strings.SplitSeq(line, ",") {
			var key []byte
			for end := 0; end < len(strings.TrimRight(phrase, " ")); {
				key, end = appendWord(key, phrase, end)
				phrases[string(key)] |= 0
			}
			phrases[string(key)] |= section
		}
	}
	return phrases
})

// leadingCue returns the sections of the longest phrase that text starts with, and the text after it.
func leadingCue(text string) (found cue, rest string) {
	phrases, rest := cuePhrases(), text
	var room [64]byte
	key := room[:0]
	for end := 0; end < len(text); {
		key, end = appendWord(key, text, end)
		sections, known := phrases[string(key)]
		if !known {
			break
		}
		if sections != 0 {
			found, rest = sections, text[end:]
		}
	}
	return found, rest
}

// findCue returns the first phrase of a section that stands anywhere in text.
func findCue(text string, section cue) (phrase string, found bool) {
	var room [64]byte
	for start := 0; start < len(text); {
		if sections, rest := leadingCue(text[start:]); sections.has(section) {
			return strings.TrimLeftFunc(text[start:len(text)-len(rest)], isNotWord), true
		}
		_, start = appendWord(room[:0], text, start)
	}
	return "", false
}

func hasCue(text string, section cue) bool {
	_, found := findCue(text, section)
	return found
}

// appendWord adds the next word of text to key, in lower case and without
// accents. In a script without spaces each character is a word.
func appendWord(key []byte, text string, start int) ([]byte, int) {
	i := start
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !isNotWord(r) {
			break
		}
		i += size
	}
	for first := i; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf {
			if isNotWord(rune(c)) {
				break
			}
			key, i = append(key, c|0x20), i+1
			continue
		}
		r, _ := utf8.DecodeRuneInString(text[i:])
		unspaced := r >= 0x2E80 && !unicode.Is(unicode.Hangul, r)
		if isNotWord(r) || unspaced && i > first {
			break
		}
		size := norm.NFD.NextBoundaryInString(text[i:], true)
		for _, part := range norm.NFD.String(text[i : i+size]) {
			if part < 0x300 || part > 0x36F {
				key = utf8.AppendRune(key, unicode.ToLower(part))
			}
		}
		if i += size; unspaced {
			break
		}
	}
	return append(key, ' '), i
}

func isNotWord(r rune) bool {
	if r < utf8.RuneSelf {
		return uint32((r|0x20)-'a') >= 26 && uint32(r-'0') >= 10
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < 0x300 || r > 0x36F)
}
