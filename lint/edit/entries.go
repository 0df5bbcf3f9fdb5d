package edit

import (
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// Entry is the text with which the index or a hub lists one note.
type Entry struct {
	// In is the index or the hub.
	In *memory.File
	// Span covers the entry's words, with any wrapped lines and sub-items. On a shared line it is
	// this note's part only.
	Span memory.Span
	// Loaded is set if the entry is in the part of the index that Claude Code loads.
	Loaded bool
}

// Entries returns the entries of each listed note, those in the index first.
func Entries(folder *memory.Folder) map[*memory.File][]Entry {
	entries := map[*memory.File][]Entry{}
	for note, found := range outline.EntriesByNote(folder) {
		entries[note] = convert(found, func(entry outline.Entry) Entry { return Entry(entry) })
	}
	return entries
}

// IsBookkeeping reports whether Claude Code writes a frontmatter key for its own use, so that a
// reader would not miss it.
func IsBookkeeping(key string) bool { return outline.IsBookkeeping(key) }
