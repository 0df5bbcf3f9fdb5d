package ranking

import (
	"strings"
	"unicode/utf8"

	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// tier is a step in the score that no count of words can make up for.
const tier = 1e4

// asTyped returns the best place where a text holds the query as typed, and how well: 0 is not at all.
// A place inside a longer word counts only for a query with marks, such as a flag or a path.
func (q Query) asTyped(text string) (best memory.Span, grade int) {
	const mostPlaces = 200
	hasMarks := strings.ContainsFunc(q.typed, func(r rune) bool { return r != ' ' && words.IsSeparator(r) })
	joins := func(r rune, _ int) bool { return r == '_' || !words.IsSeparator(r) && !words.IsUnspaced(r) }
	for _, at := range q.phrase.FindAllStringIndex(text, mostPlaces) {
		found := text[at[0]:at[1]]
		value := 0
		isInWord := joins(utf8.DecodeLastRuneInString(text[:at[0]])) && joins(utf8.DecodeRuneInString(found)) ||
			joins(utf8.DecodeRuneInString(text[at[1]:])) && joins(utf8.DecodeLastRuneInString(found))
		switch {
		case !isInWord && hasMarks && found == q.typed:
			value = 3
		case !isInWord:
			value = 2
		case hasMarks:
			value = 1
		}
		if value > grade && found != "" {
			best = memory.Span{Start: at[0], End: at[1]}
			grade = value
		}
	}
	return best, grade
}

// place returns where a note holds the query as typed: in its body, or else in its header.
func (q Query) place(note *memory.File) (memory.Span, int) {
	start := note.Frontmatter.End
	inHeader, headerGrade := q.asTyped(note.Text[:start])
	inBody, grade := q.asTyped(note.Text[start:])
	if grade >= headerGrade && grade > 0 {
		return memory.Span{Start: start + inBody.Start, End: start + inBody.End}, grade
	}
	return inHeader, headerGrade
}
