package writing

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
)

// clauseEnd matches the end of a self-contained clause: a full stop, a semicolon, a dash, or an opening bracket.
var clauseEnd = regexp.MustCompile(`[.!?;]\s|[。！？；（]|\s[—–]\s|——|\s--\s|\s\(`)

// abbreviation matches a word such as "e.g", whose full stop does not end a sentence.
var abbreviation = regexp.MustCompile(`(?i)(^|[\s(])(\pL|e\.g|i\.e|vs|etc|cf|no|incl|approx|z\.b|bzw|ggf|inkl|\d+)$`)

// FirstClauses returns as many whole clauses of text as fit in a length, and at least one, however long.
func FirstClauses(text string, length int) string {
	if utf8.RuneCountInString(text) <= length {
		return text
	}
	const shortest = 20
	kept := text
	for _, end := range clauseEnd.FindAllStringIndex(text, -1) {
		head := text[:end[0]]
		endsAbbreviation := text[end[0]] == '.' && abbreviation.MatchString(head)
		if !isBalanced(head) || endsAbbreviation || words.Length(head) < shortest || qualifies(text[end[1]:]) {
			continue
		}
		if utf8.RuneCountInString(head) > length && kept != text {
			break
		}
		kept = head
	}
	return strings.TrimRight(kept, " ,")
}

// qualifies reports whether text limits or contradicts the clause before it, so that the two must stay together.
func qualifies(text string) bool {
	cue, _ := cues.Leading(text)
	return cue.Has(cues.Qualifies)
}

func isBalanced(text string) bool {
	for _, pair := range [][2]string{{"(", ")"}, {"[", "]"}, {"{", "}"}, {"（", "）"}, {"“", "”"}, {"「", "」"}} {
		if strings.Count(text, pair[0]) != strings.Count(text, pair[1]) {
			return false
		}
	}
	return strings.Count(text, "`")%2 == 0 && strings.Count(text, `"`)%2 == 0 && strings.Count(text, "**")%2 == 0
}
