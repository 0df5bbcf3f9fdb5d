// Package wording has helpers that format counts, lists and quotations for messages.
package wording

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote formats a note's text for a message: quoted, on one line, and shortened.
func Quote(text string) string {
	const longest = 60
	return `"` + Shorten(OneLine(text[:runeBoundary(text, 5*longest)]), longest) + `"`
}

func runeBoundary(text string, offset int) int {
	if offset >= len(text) {
		return len(text)
	}
	for !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// OneLine turns each run of white space and control characters into one space.
func OneLine(text string) string {
	var line strings.Builder
	line.Grow(len(text))
	isBlank := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}
	for word := range strings.FieldsFuncSeq(text, isBlank) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}

// Shorten cuts text to at most limit characters, at a space if one is near.
func Shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	end := 0
	for range limit - 1 {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	kept := text[:end]
	space := strings.LastIndexByte(kept, ' ')
	if space > len(kept)*2/3 {
		kept = kept[:space]
	}
	return strings.TrimRight(kept, " ,;:.-—–(") + "…"
}

// Count writes "1 note", "2 entries" or "1,200 fixes".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case len(noun) > 1 && strings.HasSuffix(noun, "y") && !strings.ContainsAny(noun[len(noun)-2:], "aeiou"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"),
		strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number writes a count with commas between its thousands.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// List writes "a, b or c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Some writes the first few of many names, and counts the rest.
func Some(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(names[:most-1:most-1], Number(len(names)-most+1)+" more")
	}
	return List(names, "and")
}
