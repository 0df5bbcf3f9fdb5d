package prose

import (
	"mnemolint/lint/internal/loss"
	"mnemolint/lint/memory"
)

// Loss is a detail or a warning that a rewrite dropped.
type Loss struct {
	// IsWarning is set for a warning that left the loaded index. Otherwise it is a code span, an address or a
	// number that no file holds any more.
	IsWarning bool
	// Path is the file that had it. Text never comes from a line that holds a secret.
	Path, Text string
}

// Lost compares two states of a folder. renamed maps the old path of a note to its new one.
func Lost(before, after *memory.Folder, renamed map[string]string) []Loss {
	var losses []Loss
	for _, found := range loss.Between(before, after, renamed) {
		losses = append(losses, Loss(found))
	}
	return losses
}
