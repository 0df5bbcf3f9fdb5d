// Package facts judges whether a note holds one fact or several.
package facts

import (
	"mnemolint/lint/memory"
	"mnemolint/rules/internal/words"
)

// Verdict is empty for a note that seems to hold one fact.
type Verdict struct {
	// Evidence gives the reasons, in plain words.
	Evidence []string
	// Starts holds the opening words of each fact.
	Starts []memory.Span
}

// Judge looks at one note alone, so that other notes never change its verdict.
func Judge(document *words.Document) Verdict {
	return Verdict{}
}
