// Package loss compares two states of a folder, and finds the details and warnings that a rewrite dropped.
package loss

import (
	"mnemolint/lint/memory"
)

// Loss is one thing that the earlier state had and the later one lacks.
type Loss struct {
	// IsWarning is set for a warning that left the loaded index. Anything else is a detail.
	IsWarning bool
	// Path is the file that had it. Text never comes from a line that holds a secret.
	Path, Text string
}

// Between returns the lost warnings, then the lost details. renamed maps the old path of a note to its new one.
func Between(before, after *memory.Folder, renamed map[string]string) []Loss {
	return append(lostWarnings(before, after, renamed), lostDetails(before, after)...)
}
