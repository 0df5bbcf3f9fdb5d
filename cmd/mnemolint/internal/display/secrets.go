package display

import (
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// Secrets recognises the secrets of some folders, whole or in part, in text that has not been masked.
type Secrets struct {
	// fragments holds every run of fragmentLength bytes of every secret.
	fragments map[string]bool
	// lines holds each line of each secret.
	lines []string
}

// fragmentLength is the length of the shortest secret. A shorter run would match by chance.
const fragmentLength = 6

// SecretsOf collects the secrets of some folders. A value that is labelled in one may be bare in another.
func SecretsOf(folders ...*memory.Folder) Secrets {
	s := Secrets{fragments: map[string]bool{}}
	for _, folder := range folders {
		for _, file := range folder.Targets() {
			for _, secret := range file.Secrets {
				s.add(file.Unmasked(secret.Span))
			}
		}
	}
	slices.Sort(s.lines)
	s.lines = slices.Compact(s.lines)
	return s
}

func (s *Secrets) add(value string) {
	s.lines = append(s.lines, strings.FieldsFunc(value, func(r rune) bool { return r == '\n' || r == '\r' })...)
	for i := 0; i+fragmentLength <= len(value); i++ {
		s.fragments[value[i:i+fragmentLength]] = true
	}
}

// In reports whether text holds a whole secret, or a whole line of one.
func (s Secrets) In(text string) bool {
	return slices.ContainsFunc(s.lines, func(line string) bool { return strings.Contains(text, line) })
}

// Overlap reports whether text holds a part of a secret, or is itself part of one.
func (s Secrets) Overlap(text string) bool {
	return s.Mask(text) != text || slices.ContainsFunc(s.lines, func(line string) bool {
		return strings.Contains(line, text)
	})
}

// Mask replaces each part of a secret in text with "…".
func (s Secrets) Mask(text string) string {
	var masked strings.Builder
	hiddenUntil := -1
	for i := range len(text) {
		if i+fragmentLength <= len(text) && s.fragments[text[i:i+fragmentLength]] {
			if i > hiddenUntil {
				masked.WriteString("…")
			}
			hiddenUntil = i + fragmentLength
		}
		if i >= hiddenUntil {
			masked.WriteByte(text[i])
		}
	}
	return masked.String()
}
