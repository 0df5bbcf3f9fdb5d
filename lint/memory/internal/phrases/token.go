package phrases

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// FNV-1a, so that results are the same on every run.
const (
	emptyHash uint64 = 14695981039346656037
	hashPrime uint64 = 1099511628211
)

func mix(hash uint64, r rune) uint64 { return (hash ^ uint64(r)) * hashPrime }

// nextToken adds the token at start to hash and returns its end. A token is a
// word, a run of white space, or one character of any other kind.
func nextToken(text string, start int, hash uint64) (uint64, int) {
	end, asciiHash := start, hash
	for ; end < len(text) && isASCIIWord(text[end]); end++ {
		asciiHash = mix(asciiHash, rune(text[end]|0x20))
	}
	if end > start && (end == len(text) || text[end] < utf8.RuneSelf) {
		return asciiHash, end
	}

	r, size := utf8.DecodeRuneInString(text[start:])
	switch {
	case unicode.IsSpace(r):
		return mix(hash, ' '), skip(text, start, unicode.IsSpace)
	case r == '’':
		return mix(hash, '\''), start + size
	case r < utf8.RuneSelf && end == start:
		return mix(hash, r), start + size
	case isWord(r):
		end = skip(text, start, isWord)
	default:
		end = start + max(size, norm.NFC.NextBoundaryInString(text[start:], true))
	}
	for _, r := range norm.NFC.String(text[start:end]) {
		hash = mix(hash, unicode.ToLower(r))
	}
	return hash, end
}

func skip(text string, start int, in func(rune) bool) int {
	for i, r := range text[start:] {
		if !in(r) {
			return start + i
		}
	}
	return len(text)
}

func isASCIIWord(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }

func isWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !isUnspaced(r)
}

// isUnspaced picks the scripts in which a name runs on into the sentence.
// Korean has spaces, but its particles attach to the word.
func isUnspaced(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}
