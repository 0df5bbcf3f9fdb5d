package lint

import "mnemolint/lint/wording"

// Nearest returns the candidate that takes the fewest edits to reach from word,
// letter case aside, and whether it is near enough to be a slip.
func Nearest(word string, candidates []string) (nearest string, near bool) {
	return wording.Nearest(word, candidates)
}

// Unknown returns the error for a name that is none of the candidates: it
// suggests the nearest one, and lists them all if they are few.
func Unknown(kind, name string, candidates []string) error {
	return wording.Unknown(kind, name, candidates)
}
