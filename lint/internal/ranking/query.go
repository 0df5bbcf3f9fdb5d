// Package ranking ranks the notes of a folder for a few words. It keeps no index: one scan is fast enough.
package ranking

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/internal/words"
	"mnemolint/lint/wording"
)

// Query is a parsed search. It has several signs for each word, each being one way to match: by
// stem, as a whole word, or as part of a word.
type Query struct {
	signs []sign
	// typed is the query as it was typed, and phrase finds it in any letter case and across line ends.
	typed  string
	phrase *regexp.Regexp
}

type sign struct {
	// word is the index of the query word that this sign belongs to.
	word int
	// A sign has either a term or a text. text is the case-folded word, which must match a whole word if whole is set.
	term  words.Term
	text  string
	whole bool
	// vague marks a function word such as "the", which is not enough for a hit on its own.
	vague  bool
	weight float64
}

// The weight of each kind of sign. An exact word matches all three.
const termWeight, wholeWeight, partWeight = 1, 0.5, 0.4

// Parse parses a search query.
func Parse(text string) Query {
	const shortestPart = 4
	q := Query{typed: wording.OneLine(strings.ToValidUTF8(text, ""))}
	q.phrase = regexp.MustCompile("(?i)" + strings.ReplaceAll(regexp.QuoteMeta(q.typed), " ", `\s+`))
	meaningful := len(words.Terms(text)) > 0
	for start, word := range words.All(text) {
		folded := fold(word)
		if slices.ContainsFunc(q.signs, func(s sign) bool { return s.text == folded }) {
			continue
		}
		terms := words.Terms(word)
		for _, term := range terms {
			q.signs = append(q.signs, sign{word: start, term: term, weight: termWeight})
		}
		first, _ := utf8.DecodeRuneInString(word)
		unspaced := words.IsUnspaced(first)
		vague := meaningful && len(terms) == 0 && !unspaced
		if !unspaced {
			q.signs = append(q.signs, sign{word: start, text: folded, whole: true, vague: vague, weight: wholeWeight})
		}
		if unspaced || len(terms) > 0 && utf8.RuneCountInString(folded) >= shortestPart {
			q.signs = append(q.signs, sign{word: start, text: folded, weight: partWeight})
		}
	}
	return q
}

// plainLetters replaces letters such as ß and ø, which Unicode decomposition does not reduce to ASCII.
var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı",
	"i", "ς", "σ")

func fold(text string) string { return plainLetters.Replace(words.Fold(text)) }

// count returns how often each sign occurs in text, and the length of text in terms.
func (q Query) count(text string) (counts []float64, length int) {
	var room [1024]words.Token
	tokens := words.AppendTokens(room[:0], text, 0)
	folded := fold(text)
	counts = make([]float64, len(q.signs))
	for i, s := range q.signs {
		if s.text != "" {
			counts[i] = float64(occurrences(folded, s.text, s.whole))
			continue
		}
		for _, token := range tokens {
			if token.Term == s.term {
				counts[i]++
			}
		}
	}
	return counts, len(tokens)
}

func occurrences(text, word string, whole bool) (count int) {
	isEdge := func(r rune, _ int) bool { return words.IsSeparator(r) || words.IsUnspaced(r) }
	for at := 0; ; {
		i := strings.Index(text[at:], word)
		if i < 0 {
			return count
		}
		start := at + i
		at = start + len(word)
		if !whole || isEdge(utf8.DecodeLastRuneInString(text[:start])) && isEdge(utf8.DecodeRuneInString(text[at:])) {
			count++
		}
	}
}
