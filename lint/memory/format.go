package memory

import (
	"path"
	"strings"
)

// What Claude Code expects of a memory folder.
const (
	// IndexName is the file that Claude Code loads at the start of a session.
	IndexName = "MEMORY.md"
	// MaxIndexLines is how many lines of the index are loaded.
	MaxIndexLines = 200
	// MaxIndexUnits is how many UTF-16 code units of the index are loaded.
	MaxIndexUnits = 25_000
)

// Types returns the values that Claude Code allows for a note's type.
func Types() []string {
	return []string{"user", "feedback", "project", "reference"}
}

// IsNoteName reports whether a file of this base name is a note.
func IsNoteName(name string) bool {
	return isMarkdown(name) && name[0] != '.' && name[0] != '_' && name != IndexName && !isProjectDocument(name)
}

func isMarkdown(name string) bool {
	return strings.EqualFold(path.Ext(name), ".md")
}

func isProjectDocument(name string) bool {
	return strings.EqualFold(name, "README.md") || strings.EqualFold(name, "CLAUDE.md") ||
		strings.EqualFold(name, "AGENTS.md")
}

func isHubName(name string) bool {
	return strings.HasPrefix(name, "MEMORY-") || strings.HasPrefix(name, "MEMORY_")
}
