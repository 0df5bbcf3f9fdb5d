package words

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// appendTokens tokenises text from start on. A word of an alphabet is one
// token; Chinese, Japanese, Korean and Thai give one for each pair of characters.
func appendTokens(tokens []Token, text string, start int) []Token {
	stop := functionWords()
	for i := start; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf && !isASCIIWord[c] {
			i++
			continue
		}
		end, whole, figure := i, emptyHash, false
		for ; end < len(text) && isASCIIWord[text[end]]; end++ {
			whole = mix(whole, rune(text[end]|0x20))
			figure = figure || text[end] <= '9'
		}
		if end < len(text) && text[end] >= utf8.RuneSelf {
			if r, _ := utf8.DecodeRuneInString(text[end:]); end == i || isAlphabetic(r) {
				tokens, i = appendNonASCII(tokens, text, i)
				continue
			}
		}
		switch word := text[i:end]; {
		case figure:
			tokens = append(tokens, Token{Term(whole | 1), int32(i)})
		case len(word) > 1 && !stop.has(whole):
			tokens = append(tokens, Token{stem(word), int32(i)})
		}
		i = end
	}
	return tokens
}

func appendNonASCII(tokens []Token, text string, start int) ([]Token, int) {
	r, size := utf8.DecodeRuneInString(text[start:])
	switch {
	case isPaired(r):
		end := skip(text, start, isPaired)
		return appendPairs(tokens, text[start:end], start), end
	case !isAlphabetic(r):
		return tokens, start + size
	}
	end := skip(text, start, isAlphabetic)
	if word := plain(text[start:end]); utf8.RuneCountInString(word) > 1 && !functionWords().has(hash(word)) {
		tokens = append(tokens, Token{stem(word), int32(start)})
	}
	return tokens, end
}

func appendPairs(tokens []Token, run string, offset int) []Token {
	var previous rune
	previousStart, alone := 0, false
	closeRun := func() {
		// In Japanese a lone character between particles is a word.
		if alone && unicode.Is(unicode.Han, previous) {
			tokens = append(tokens, Token{Term(mix(emptyHash, previous) &^ 1), int32(offset + previousStart)})
		}
		previous, alone = 0, false
	}
	for i := 0; i < len(run); {
		size := norm.NFC.NextBoundaryInString(run[i:], true)
		r, _ := utf8.DecodeRuneInString(norm.NFC.String(run[i : i+size]))
		if unicode.Is(unicode.Hiragana, r) || strings.ContainsRune(functionCharacters, r) {
			closeRun()
		} else {
			if alone = previous == 0; !alone {
				tokens = append(tokens, Token{Term(mix(mix(emptyHash, previous), r) &^ 1), int32(offset + previousStart)})
			}
			previous, previousStart = r, i
		}
		i += size
	}
	closeRun()
	return tokens
}

// plain lowers a word and takes the accents off its Latin letters.
func plain(word string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(word))
}

// stem drops a common ending and keeps the first letters, which brings
// together most forms of a word in most languages that inflect at the end.
func stem(word string) Term {
	const letters, shortest = 6, 3
	if len(word) < letters+len("ings") {
		word = withoutEnding(word, shortest)
	}
	h, n := emptyHash, 0
	for _, r := range word {
		if r < utf8.RuneSelf {
			r |= 0x20
		}
		h = mix(h, r)
		// Cyrillic endings are longer.
		if n++; n == letters || n == letters-1 && r >= 0x400 {
			break
		}
	}
	return Term(h &^ 1)
}

func withoutEnding(word string, shortest int) string {
	last := func(back int) byte { return word[len(word)-back] | 0x20 }
	if len(word) > shortest && last(1) == 's' && last(2) != 's' {
		word = word[:len(word)-1]
	}
	switch n := len(word); {
	case n >= shortest+3 && last(3) == 'i' && last(2) == 'n' && last(1) == 'g':
		word = word[:n-3]
	case n >= shortest+2 && last(2) == 'e' && last(1) == 'd':
		word = word[:n-2]
	case n > shortest && last(1) == 'e':
		word = word[:n-1]
	}
	if n := len(word); n > shortest && (last(1) == last(2) || last(1) == 'y' || last(1) == 'i') {
		word = word[:n-1]
	}
	return word
}

// wordAt returns the word, or the pair of characters, that starts at offset.
func wordAt(text string, offset int) string {
	if r, _ := utf8.DecodeRuneInString(text[offset:]); isPaired(r) {
		const longestPair = 18
		run := text[offset:skip(text[:min(len(text), offset+longestPair)], offset, isPaired)]
		characters := []rune(norm.NFC.String(run))
		return string(characters[:min(2, len(characters))])
	}
	return text[offset:skip(text, offset, isAlphabetic)]
}

// Length returns how long text is, counted in Latin letters: a Chinese
// character says about as much as three of them.
func Length(text string) int {
	length := len(text)
	for i := range len(text) {
		// Each character of two bytes or more is corrected for at its first.
		switch c := text[i]; {
		case c < 0xC0, c >= 0xE3 && c <= 0xED:
		case c == 0xCC:
			length -= 2 // a combining accent
		default:
			length -= bits.LeadingZeros8(^c) - 1
		}
	}
	return length
}

func skip(text string, start int, in func(rune) bool) int {
	if i := strings.IndexFunc(text[start:], func(r rune) bool { return !in(r) }); i >= 0 {
		return start + i
	}
	return len(text)
}

var isASCIIWord = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = unicode.IsLetter(c) || unicode.IsDigit(c)
	}
	return table
}()

func isAlphabetic(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && r < 0xFE00) && !isPaired(r)
}

func isPaired(r rune) bool {
	return r >= 0x0E00 && (r < 0x2000 || r >= 0x2E80) &&
		(r == 'ー' || r == 0x3099 || r == 0x309A || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// FNV-1a with a shift, so that the bit given up to IsFigure loses nothing.
const emptyHash uint32 = 2166136261

func mix(h uint32, r rune) uint32 { return (h ^ uint32(r)<<1) * 16777619 }

func hash(word string) uint32 {
	h := emptyHash
	for _, r := range word {
		h = mix(h, r)
	}
	return h
}
