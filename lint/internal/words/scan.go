// Package words splits text into words and terms. It needs no dictionary, and works in any script.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Next returns the bounds of the first word at or after offset. Both are len(text) if there is none.
func Next(text string, offset int) (start, end int) {

	for offset < len(text) {
		size := 1
		c := text[offset]
		if c >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRuneInString(text[offset:])
			if !IsSeparator(r) {
				break
			}
		} else if isASCIIWord[c] {
			break
		}
		offset += size
	}
	offset = min(offset, len(text))
	return offset, End(text, offset)
}

// End returns the end of the word at start, or start if none is there. A word is a run
// of letters and digits, either all of scripts with spaces or all of scripts without.
func End(text string, start int) int {
	end := start
	for end < len(text) && isASCIIWord[text[end]] {
		end++
	}
	if end == len(text) || text[end] < utf8.RuneSelf {
		return end
	}
	first, _ := utf8.DecodeRuneInString(text[start:])
	unspaced := IsUnspaced(first)
	for i, r := range text[end:] {
		if IsSeparator(r) || IsUnspaced(r) != unspaced {
			return end + i
		}
	}
	return len(text)
}

var isASCIIWord = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = unicode.IsLetter(c) || unicode.IsDigit(c)
	}
	return table
}()

// IsSeparator reports whether a character is no part of any word.
func IsSeparator(r rune) bool {
	const variationSelectors = 0xFE00
	return !isCommonUnspaced(r) && !unicode.IsLetter(r) && !unicode.IsDigit(r) &&
		(!unicode.IsMark(r) || r >= variationSelectors)
}

// IsUnspaced reports whether a character belongs to a script written without spaces. Korean counts too, since its
// particles attach to the word.
func IsUnspaced(r rune) bool {
	const voicedMark, semiVoicedMark = 0x3099, 0x309A
	return isCommonUnspaced(r) || r >= 0x0E00 && (r < 0x2000 || r >= 0x2E80) &&
		(r == 'ー' || r == voicedMark || r == semiVoicedMark ||
			unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// isCommonUnspaced is a fast test for the most common Chinese and Korean characters, which avoids
// Unicode table lookups.
func isCommonUnspaced(r rune) bool { return IsCommonHan(r) || r >= '가' && r <= '힣' }

// IsCommonHan reports whether a character is in the main block of Chinese characters, which need
// no case folding or normalisation.
func IsCommonHan(r rune) bool { return r >= '一' && r <= '鿿' }

// Unwrap replaces newlines with spaces, keeping all offsets. Otherwise the sentence splitter
// would end a sentence at each newline.
func Unwrap(text string) string { return lineEnds.Replace(text) }

var lineEnds = strings.NewReplacer("\r", " ", "\n", " ")

// All yields each word of text, with its offset.
func All(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start, end := Next(text, 0); start < end && yield(start, text[start:end]); {
			start, end = Next(text, end)
		}
	}
}
