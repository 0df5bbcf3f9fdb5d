package ranking

import (
	"strings"
	"unicode/utf8"

	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// tier is a score bonus that is larger than any score from word counts.
const tier = 1e4

// asTyped returns the best exact match of the query in text, and its grade, which is 0 for no match. A match inside a
// longer word counts only if the query has punctuation, as a flag or a path does.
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

// place returns the best exact match of the query in a note, looking in the body first and then in the header.
func (q Query) place(note *memory.File) (memory.Span, int) {
	start := note.Frontmatter.End
	inHeader, headerGrade := q.asTyped(note.Text[:start])
	inBody, grade := q.asTyped(note.Text[start:])
	if grade >= headerGrade && grade > 0 {
		return memory.Span{Start: start + inBody.Start, End: start + inBody.End}, grade
	}
	return inHeader, headerGrade
}
