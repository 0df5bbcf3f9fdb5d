package similar

import (
	"slices"
	"sync"

	"github.com/clipperhouse/uax29/v2/sentences"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/document"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

type statement struct {
	text  string
	terms words.Set
	// negated reports whether the statement has a negation. It is computed lazily, since that is
	// slow and rarely needed.
	negated func() bool
}

// Contradict reports whether two documents say nearly the same sentence, one of them with a
// negation and the other without.
func Contradict(a, b *document.Document) bool {
	first := statementsOf(a)
	second := statementsOf(b)
	return isUnmatched(first, second) || isUnmatched(second, first)
}

// isUnmatched reports whether one of own is a negated statement that others has only without the negation.
func isUnmatched(own, others []statement) bool {
	return slices.ContainsFunc(own, func(s statement) bool {
		if slices.ContainsFunc(others, func(other statement) bool { return other.text == s.text }) {
			return false
		}
		affirmed, negated := false, false
		for _, other := range others {
			shared := s.terms.Shared(other.terms)
			if shared > 0 && 5*shared >= 3*max(len(s.terms), len(other.terms)) && s.negated() {
				affirmed = affirmed || !other.negated()
				negated = negated || other.negated()
			}
		}
		return affirmed && !negated
	})
}

func statementsOf(note *document.Document) []statement {
	const most = 100
	var statements []statement
	for _, block := range note.Note.Blocks {
		text := words.Unwrap(note.Note.Slice(block.Span))
		for all := sentences.FromString(text); !block.IsCode() && len(statements) < most && all.Next(); {
			tokens := note.In(memory.Span{Start: block.Start + all.Start(), End: block.Start + all.End()})
			sentence := all.Value()
			statements = append(statements, statement{
				sentence, words.SetOf(nil, tokens), sync.OnceValue(func() bool {
					return cues.In(sentence, cues.Negation)
				}),
			})
		}
	}
	return statements
}
