// Package dates finds dates in English and French prose.
package dates

import (
	"strings"
	"unicode"
)

const months = " january february march april may june july august september october november december" +
	" jan feb mar apr jun jul aug sep sept oct nov dec" +
	" janvier février mars avril mai juin juillet août septembre octobre novembre décembre "

// HasAbsolute reports whether text holds a calendar date: 2026-03-05,
// 05/03/2026, 2026年3月, or a month's name beside a number.
func HasAbsolute(text string) bool {
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		start := i
		for i < len(text) && isDigit(text[i]) {
			i++
		}
		if isNumericDate(text, start, i) || i-start != 3 && i-start <= 4 && isBesideMonth(text, start, i) {
			return true
		}
	}
	return false
}

func isNumericDate(text string, start, end int) bool {
	year := text[start:end]
	after := text[end:]
	if len(year) != 4 || year[:2] != "20" && year[:2] != "19" {
		return false
	}
	yearFirst := len(after) > 1 && strings.ContainsAny(after[:1], "-/.") && isDigit(after[1])
	yearLast := start > 1 && strings.ContainsAny(text[start-1:start], "-/.") && isDigit(text[start-2])
	return yearFirst || yearLast || strings.HasPrefix(after, "年") || strings.HasPrefix(after, "년")
}

func isBesideMonth(text string, start, end int) bool {
	const reach = 16
	before := strings.Fields(text[max(0, start-reach):start])
	after := text[end:min(len(text), end+reach)]
	for _, ordinal := range []string{"st ", "nd ", "rd ", "th ", "er ", "of ", " of "} {
		after = strings.TrimPrefix(after, ordinal)
	}
	words := strings.Fields(after)
	followsMonth := len(before) > 0 && isMonth(before[len(before)-1])
	return followsMonth || len(words) > 0 && words[0] != "may" && isMonth(words[0])
}

func isMonth(word string) bool {
	word = strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	return len(word) >= 3 && strings.Contains(months, " "+strings.ToLower(word)+" ")
}

func isDigit(c byte) bool { return c-'0' < 10 }
