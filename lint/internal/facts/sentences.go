package facts

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// sentences splits a span after each full stop that a capital follows, outside code.
func sentences(note *memory.File, span memory.Span) []memory.Span {
	var found []memory.Span
	start, inCode := span.Start, false
	text := note.Slice(span)
	for i, r := range text {
		if inCode = inCode != (r == '`'); inCode || r != '.' && r != '!' && r != '?' && r != '。' {
			continue
		}
		after := text[i+utf8.RuneLen(r):]
		rest := strings.TrimLeft(after, " \r\n\u00a0")
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, "*"))
		isInitial := i >= 2 && text[i-2] == '.'
		if rest != "" && (r == '。' || len(rest) < len(after) && !isInitial && unicode.IsLetter(next) && !unicode.IsLower(next)) {
			found = append(found, memory.Span{Start: start, End: span.End - len(after)})
			start = span.End - len(rest)
		}
	}
	return append(found, memory.Span{Start: start, End: span.End})
}

// clauses splits the text after a colon into its sentences, or else at its commas.
func clauses(note *memory.File, span memory.Span) []memory.Span {
	span.Start = span.End - len(strings.TrimLeft(note.Slice(span), ":：* \r\n"))
	if span.Start == span.End {
		return nil
	}
	if found := sentences(note, span); len(found) > 1 {
		return found
	}
	for _, separator := range []string{"; ", "；", ", and ", ", et ", " and ", " et ", " y ", " und ", ", ", "，"} {
		if i := strings.Index(note.Slice(span), separator); i > 0 {
			return []memory.Span{{Start: span.Start, End: span.Start + i}, {Start: span.Start + i + len(separator), End: span.End}}
		}
	}
	return []memory.Span{span}
}

// refersBack reports whether a sentence leans on the one before: it has a word
// such as "it" or "this" among its first, or ends as in "instead" or "after that date".
func refersBack(text string) bool {
	const openingWords = 3
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return false
	}
	last := strings.TrimFunc(fields[len(fields)-1], words.IsSeparator)
	// Japanese and Korean put their "because" at the end.
	givesReason := slices.ContainsFunc([]string{"ため", "ためだ", "ためです", "からだ", "からです", "때문", "때문이다", "때문입니다"}, func(end string) bool {
		return strings.HasSuffix(last, end)
	})
	if givesReason || len(fields) > 2 && slices.Contains([]string{"that", "those"}, fields[len(fields)-2]) {
		return true
	}
	return cues.In(strings.Join(fields[:min(len(fields), openingWords)], " "), cues.Refers) && len(fields) > 1 ||
		slices.Contains([]string{"instead", "otherwise", "too", "anyway"}, last)
}

// isStatement tells "The cluster has three nodes" from "Restart the cluster".
func isStatement(text string) bool {
	opening, _ := cues.Leading(text)
	return opening.Has(cues.Article) || cues.In(text, cues.States)
}

// isOrder spots the usual shape of a step: a verb, then an article.
func isOrder(text string) bool {
	opening, _ := cues.Leading(text)
	_, afterFirst, _ := strings.Cut(text, " ")
	second, _ := cues.Leading(afterFirst)
	return !opening.Has(cues.Article) && second.Has(cues.Article)
}

// isInPast goes by an auxiliary, or by an English verb in -ed with none before it.
func isInPast(text string) bool {
	return cues.In(text, cues.Past) || strings.Contains(text, "ed ") && !cues.In(text, cues.States)
}

// isSentence tells a sentence from an item such as "Port: 5432".
func isSentence(text string) bool {
	const fewestWords, fewestLetters = 4, 30
	isClause := strings.Count(text, " ") >= fewestWords-1 && !strings.Contains(text, ":") && text[0] >= 'A' && text[0] <= 'Z'
	return isClause || endsSentence(strings.TrimSpace(text)) || words.Length(text) >= fewestLetters || isStatement(text)
}
