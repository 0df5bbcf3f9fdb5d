package store

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Recall returns the lines of a short list that is kept beside the journal. One that cannot be read is empty.
func (j *Journal) Recall(list string) []string {
	content, _ := os.ReadFile(filepath.Join(j.dir, list))
	return strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
}

// Remember replaces a short list kept beside the journal. It takes no lock, since losing such a list does no harm.
func (j *Journal) Remember(list string, lines []string) error {
	if j.inFolder || len(lines) == 0 {
		return nil
	}
	return cmp.Or(os.MkdirAll(j.dir, 0o700),
		os.WriteFile(filepath.Join(j.dir, list), []byte(strings.Join(lines, "\n")), 0o600))
}
