package phrases

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/words"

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
	// Nearly every token is a plain word or mark, which needs no normal form.
	plain, at := hash, start
	for ; at < len(text) && isASCIIWord(text[at]); at++ {
		plain = mix(plain, rune(text[at]|0x20))
	}
	if at == start && text[at] > ' ' && text[at] < utf8.RuneSelf {
		plain = mix(plain, rune(text[at]))
		at++
	}
	if at > start && (at == len(text) || text[at] < utf8.RuneSelf) {
		return plain, at
	}
	r, size := utf8.DecodeRuneInString(text[start:])
	end := start + size
	switch {
	case unicode.IsSpace(r):
		return mix(hash, ' '), len(text) - len(strings.TrimLeftFunc(text[start:], unicode.IsSpace))
	case r == '’':
		return mix(hash, '\''), end
	case words.IsUnspaced(r):
		end = start + max(size, norm.NFC.NextBoundaryInString(text[start:], true))
	default:
		end = max(end, words.End(text, start))
	}
	for _, r := range norm.NFC.String(text[start:end]) {
		hash = mix(hash, unicode.ToLower(r))
	}
	return hash, end
}

func isASCIIWord(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }
