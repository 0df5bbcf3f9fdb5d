package prose

import (
	"mnemolint/lint/internal/ranking"
	"mnemolint/lint/memory"
)

// Hit is a note that a search found.
type Hit struct {
	Note  *memory.File
	Score float64
	// Match is a word of the body's best line. It is empty if only the note's name, description or entry matches.
	Match memory.Span
}

// Search returns at most limit notes that hold some of the words, best first.
func Search(folder *memory.Folder, words string, limit int) []Hit {
	var hits []Hit
	for _, hit := range ranking.Parse(words).Rank(folder, limit) {
		hits = append(hits, Hit(hit))
	}
	return hits
}
