package rules

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// quote puts a note's words in a message: on one line, and not too many of them.
func quote(text string) string {
	const longest = 60
	return `"` + shorten(oneLine(text[:runeBoundary(text, 5*longest)]), longest) + `"`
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

func oneLine(text string) string {
	var line strings.Builder
	line.Grow(len(text))
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}

// shorten cuts text to at most limit characters, at a space if one is near.
func shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	end := 0
	for range limit - 1 {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	kept := text[:end]
	if space := strings.LastIndexByte(kept, ' '); space > len(kept)*2/3 {
		kept = kept[:space]
	}
	return strings.TrimRight(kept, " ,;:.-—–(") + "…"
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return thousands(n) + " " + noun
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

// enumerate writes "a, b or c".
func enumerate(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}
