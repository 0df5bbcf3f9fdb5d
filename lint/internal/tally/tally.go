// Package tally has small helpers for counting.
package tally

// OneIf returns 1 if condition is true, and else 0.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Commonest returns the value with the highest count, and that count.
func Commonest(counts map[string]int) (value string, most int) {
	for candidate, n := range counts {
		if n > most || n == most && candidate < value {
			value, most = candidate, n
		}
	}
	return value, most
}
