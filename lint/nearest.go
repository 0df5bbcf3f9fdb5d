package lint

import "mnemolint/lint/wording"

// Nearest returns the candidate with the smallest edit distance to word, ignoring case, and
// whether it is close enough to be a typo.
func Nearest(word string, candidates []string) (nearest string, near bool) {
	return wording.Nearest(word, candidates)
}

// Unknown returns the error for a name that is none of the candidates: it
// suggests the nearest one, and lists them all if they are few.
func Unknown(kind, name string, candidates []string) error {
	return wording.Unknown(kind, name, candidates)
}
