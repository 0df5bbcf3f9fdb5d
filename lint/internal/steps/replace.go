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
)

// Replace changes text that occurs exactly once in a file. Its errors never quote that text, which may be a secret.
func (builder *Builder) Replace(step plan.Replace) error {
	file, err := builder.noteOrIndex(step.Note)
	if err != nil {
		return err
	}
	if len(secrets.Find(step.New)) > 0 {
		return errors.New("the new words seem to hold a secret; say only where it is kept")
	}
	text := file.Unmasked(memory.Span{End: len(file.Text)})
	old := outline.WithNewline(step.Old, file.Newline())
	if !strings.Contains(text, old) {
		old = norm.NFD.String(old)
	}
	start := strings.Index(text, old)
	if start < 0 {
		return fmt.Errorf("`old` was not found in %s", file.Path)
	}
	if strings.LastIndex(text, old) != start {
		// Overlapping occurrences count as one for strings.Count.
		count := max(2, strings.Count(text, old))
		const problem = "`old` must occur exactly once, but occurs %d times in %s; add some of the text around it"
		return fmt.Errorf(problem, count, file.Path)
	}
	builder.Pending.Replace(file, memory.Span{Start: start, End: start + len(old)},
		outline.WithNewline(step.New, file.Newline()))
	builder.Say(fmt.Sprintf("Replaced words at %s:%d.", file.Path, file.Position(start).Line))
	return nil
}
