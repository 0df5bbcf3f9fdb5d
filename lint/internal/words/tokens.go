package words

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Term is the hash of a word's stem. Its lowest bit is set if it holds a digit.
type Term uint32

// IsFigure reports whether the term is a number, or a name with a digit in it.
func (t Term) IsFigure() bool { return t&1 == 1 }

// Token is a term at its offset in a text.
type Token struct {
	Term   Term
	Offset int32
}

// Terms tokenises any text.
func Terms(text string) []Term {
	var room [48]Token
	tokens := AppendTokens(room[:0], text, 0)
	terms := make([]Term, len(tokens))
	for i, token := range tokens {
		terms[i] = token.Term
	}
	return terms
}

// AppendTokens tokenises text from offset on, without its function words. A word of an
// alphabet is one token; Chinese, Japanese, Korean and Thai give one for each pair of characters.
func AppendTokens(tokens []Token, text string, offset int) []Token {
	stop := functionWords()
	for end := offset; end < len(text); {
		// Most words are ASCII, and are hashed as they are scanned.
		start := end
		whole := emptyHash
		lowest := byte('z')
		for ; end < len(text) && isASCIIWord[text[end]]; end++ {
			whole = mix(whole, rune(text[end]|0x20))
			lowest = min(lowest, text[end])
		}
		if end < len(text) && text[end] >= utf8.RuneSelf {
			first, last := Next(text, start)
			if first > start {
				end = first
				continue
			}
			if last > end {
				tokens = appendNonASCII(tokens, text[start:last], start)
				end = last
				continue
			}
		}
		switch {
		case start == end:
			end++
		case lowest <= '9':
			tokens = append(tokens, Token{Term(whole | 1), int32(start)})
		case end-start > 1 && !stop.has(whole):
			tokens = append(tokens, Token{stem(text[start:end]), int32(start)})
		}
		if end < len(text) && text[end] == ' ' {
			end++
		}
	}
	return tokens
}

func appendNonASCII(tokens []Token, word string, offset int) []Token {
	r, _ := utf8.DecodeRuneInString(word)
	if unicode.Is(unicode.Hangul, r) {
		stem := withoutKoreanEnding(norm.NFC.String(word))
		if !strings.HasPrefix(word, stem) {
			stem = word[:min(len(word), len(norm.NFD.String(stem)))]
		}
		return appendPairs(tokens, stem, offset)
	}
	if IsUnspaced(r) {
		return appendPairs(tokens, word, offset)
	}
	word = Fold(word)
	if utf8.RuneCountInString(word) > 1 && !functionWords().has(hash(word)) {
		tokens = append(tokens, Token{stem(word), int32(offset)})
	}
	return tokens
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
		r, size := utf8.DecodeRuneInString(run[i:])
		if !IsCommonHan(r) {
			size = norm.NFC.NextBoundaryInString(run[i:], true)
			r, _ = utf8.DecodeRuneInString(norm.NFC.String(run[i : i+size]))
		}
		if unicode.Is(unicode.Hiragana, r) || strings.ContainsRune(functionCharacters, r) {
			closeRun()
		} else {
			alone = previous == 0
			if !alone {
				tokens = append(tokens, Token{
					Term(mix(mix(emptyHash, previous), r) &^ 1), int32(offset + previousStart),
				})
			}
			previous, previousStart = r, i
		}
		i += size
	}
	closeRun()
	return tokens
}

// Fold lowers a word and takes the accents off its Latin letters.
func Fold(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf && !IsCommonHan(r) }) {
		return strings.ToLower(word)
	}
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(word))
}

// AppendFolded is Fold for callers that keep no string.
func AppendFolded(folded []byte, word string) []byte {
	for i := range len(word) {
		if word[i] >= utf8.RuneSelf {
			return append(folded[:len(folded)-i], Fold(word)...)
		}
		folded = append(folded, word[i]|0x20)
	}
	return folded
}

// stem drops a common suffix and keeps the first few letters. That gives most forms of a word one term, in languages
// that inflect with suffixes.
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
		n++
		if n == letters || n == letters-1 && r >= 0x400 {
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
	n := len(word)
	if n > shortest && (last(1) == last(2) || last(1) == 'y' || last(1) == 'i') {
		word = word[:n-1]
	}
	return word
}

// At returns the word, or the pair of characters, that starts at offset.
func At(text string, offset int) string {
	r, _ := utf8.DecodeRuneInString(text[offset:])
	if IsUnspaced(r) {
		const longestPair = 18
		run := text[offset:End(text[:min(len(text), offset+longestPair)], offset)]
		characters := []rune(norm.NFC.String(run))
		return string(characters[:min(2, len(characters))])
	}
	return text[offset:End(text, offset)]
}

// Length returns the length of text in Latin letters. A Chinese character counts as three, since
// it carries about as much meaning.
func Length(text string) int {
	length := len(text)
	for i := range len(text) {
		// Adjust the count once for each multi-byte character, at its first byte.
		c := text[i]
		switch {
		case c < 0xC0, c >= 0xE3 && c <= 0xED:
		case c == 0xCC:
			length -= 2 // a combining accent
		default:
			length -= bits.LeadingZeros8(^c) - 1
		}
	}
	return length
}

// The hash is FNV-1a, shifted so that the lowest bit is free for IsFigure.
const emptyHash uint32 = 2166136261

func mix(h uint32, r rune) uint32 { return (h ^ uint32(r)<<1) * 16777619 }

func hash(word string) uint32 {
	h := emptyHash
	for _, r := range word {
		h = mix(h, r)
	}
	return h
}
