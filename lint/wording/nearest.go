package wording

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate with the smallest edit distance to word, ignoring case, and
// whether it is close enough to be a typo.
func Nearest(word string, candidates []string) (nearest string, near bool) {
	const longest = 100
	word = strings.ToLower(word[:min(len(word), longest)])
	best := 0
	for i, candidate := range candidates {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(word, lower)
		if len(word) >= 4 && strings.Contains(lower, word) {
			distance = min(distance, 2)
		}
		if i == 0 || distance < best {
			nearest, best = candidate, distance
		}
	}
	return nearest, nearest != "" && best <= max(1, min(len(word)/2, 2+len(word)/6))
}

// Unknown returns the error for a name that is none of the candidates: it
// suggests the nearest one, and lists them all if they are few.
func Unknown(kind, name string, candidates []string) error {
	const fewEnoughToList = 8
	nearest, near := Nearest(name, candidates)
	switch {
	case len(candidates) == 0:
		return fmt.Errorf("unknown %s %q", kind, name)
	case near:
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, nearest)
	case len(candidates) <= fewEnoughToList:
		return fmt.Errorf("unknown %s %q; use one of: %s", kind, name, strings.Join(candidates, ", "))
	}
	return fmt.Errorf("unknown %s %q; the nearest is %q", kind, name, nearest)
}
