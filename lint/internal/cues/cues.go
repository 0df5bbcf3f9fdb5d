// Package cues recognises, in about a dozen languages, phrases that signal a passage's role, such
// as "Why" or "See also".
package cues

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint/internal/words"
)

// Cue is a bit set of phrase categories. Each category is a section of cues.txt.
type Cue uint32

// The categories, in the order of cues.txt, which explains each.
const (
	Why Cue = 1 << iota
	How
	Related
	Support
	Continues
	Adds
	Changes
	Mixed
	Container
	Refers
	Article
	StepLabel
	SetOff
	Forbids
	Retired
	Other
	Negation
	Removed
	Banner
	Qualifies
	Log
	Template
	General
	Past
	Warns
)

// Has reports whether the two sets have a section in common.
func (c Cue) Has(other Cue) bool { return c&other != 0 }

//go:embed cues.txt
var list string

// phrases maps each phrase to its categories. Each prefix of a phrase maps to zero, so that a scan knows when to stop.
var phrases = sync.OnceValue(func() map[string]Cue {
	known := make(map[string]Cue, 1500)
	var section Cue
	for line := range strings.Lines(list) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if line[0] == '[' {
			section = max(1, section<<1)
			continue
		}
		for phrase := range strings.SplitSeq(line, ",") {
			var key []byte
			for end := 0; end < len(strings.TrimRight(phrase, " ")); {
				key, end = appendWord(key, phrase, end)
				known[string(key)] |= 0
			}
			known[string(key)] |= section
		}
	}
	return known
})

// Leading returns the sections of the longest phrase that text starts with, and the text after it.
func Leading(text string) (found Cue, rest string) {
	known := phrases()
	rest = text
	var room [64]byte
	key := room[:0]
	for end := 0; end < len(text); {
		key, end = appendWord(key, text, end)
		sections, begins := known[string(key)]
		if !begins {
			break
		}
		if sections != 0 {
			found = sections
			rest = text[end:]
		}
	}
	return found, rest
}

// Find returns the first phrase of a section that stands anywhere in text.
func Find(text string, section Cue) (phrase string, found bool) {
	for start, end := nextWord(text, 0); start < end; start, end = nextWord(text, end) {
		sections, rest := Leading(text[start:])
		if sections.Has(section) {
			return text[start : len(text)-len(rest)], true
		}
	}
	return "", false
}

// In reports whether a phrase of a section stands anywhere in text.
func In(text string, section Cue) bool {
	_, found := Find(text, section)
	return found
}

// nextWord returns the next word. Each Chinese or Japanese character counts as a word, since a
// phrase may end at any of them.
func nextWord(text string, offset int) (start, end int) {
	if r, size := utf8.DecodeRuneInString(text[offset:]); words.IsCommonHan(r) {
		return offset, offset + size
	}
	const longestWord = 200
	window := text[:min(len(text), offset+longestWord)]
	start, end = words.Next(window, offset)
	r, _ := utf8.DecodeRuneInString(window[start:])
	if r >= utf8.RuneSelf && words.IsUnspaced(r) && !unicode.Is(unicode.Hangul, r) {
		end = start + norm.NFD.NextBoundaryInString(window[start:], true)
	}
	return start, end
}

// appendWord adds the next word of text to key, in lower case and without accents.
func appendWord(key []byte, text string, offset int) ([]byte, int) {
	start, end := nextWord(text, offset)
	// Korean has no letter case or accents, and is slow to decompose, so it is only normalised.
	r, _ := utf8.DecodeRuneInString(text[start:end])
	if r >= utf8.RuneSelf && unicode.Is(unicode.Hangul, r) {
		return append(append(key, norm.NFC.String(text[start:end])...), ' '), end
	}
	return append(words.AppendFolded(key, text[start:end]), ' '), end
}

// HasWarning reports whether text forbids something, gives an order, or says that something is still broken.
func HasWarning(text string) bool {
	return strings.ContainsAny(text, "⚠⛔🚫🚨❌❗‼") || In(text, Warns)
}
