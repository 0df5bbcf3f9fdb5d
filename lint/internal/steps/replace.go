package steps

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/secrets"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// replace never repeats the old words, which may be a secret that is to go.
func (d *Draft) replace(step plan.Replace) error {
	file, err := d.noteOrIndex(step.Note)
	if err != nil {
		return err
	}
	if len(secrets.Find(step.New)) > 0 {
		return errors.New("the new words seem to hold a secret; say only where it is kept")
	}
	text, old := file.Unmasked(memory.Span{End: len(file.Text)}), outline.WithNewline(step.Old, file.Newline())
	if !strings.Contains(text, old) {
		old = norm.NFD.String(old)
	}
	start := strings.Index(text, old)
	if start < 0 || strings.LastIndex(text, old) != start {
		return fmt.Errorf("the old words must stand exactly once in %s, but stand there %s", file.Path, wording.Count(max(strings.Count(text, old), min(start+1, 1)*2), "time"))
	}
	d.Changes.Replace(file, memory.Span{Start: start, End: start + len(old)}, outline.WithNewline(step.New, file.Newline()))
	d.Say(fmt.Sprintf("Replaced words at %s:%d.", file.Path, file.Position(start).Line))
	return d.Commit()
}
