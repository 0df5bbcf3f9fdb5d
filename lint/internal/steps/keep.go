package steps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/ignores"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Keep writes the comment that makes a rule ignore a file, or one line of it. It does nothing if there is one already.
func (builder *Builder) Keep(step plan.Keep) error {
	file, err := builder.noteOrIndex(step.Note)
	if err != nil {
		return err
	}
	err = CheckWords(step.Reason)
	if err != nil {
		return err
	}
	if strings.Contains(step.Reason, "-->") {
		return errors.New(`the reason holds "-->", which would end its comment`)
	}
	offset := -1
	wholeFile := step.At == plan.Place{}
	if !wholeFile {
		offset, err = lineStart(file, step.At)
		if err != nil {
			return err
		}
	}
	if isIgnored(file, step.Rule, offset) {
		builder.Say(fmt.Sprintf("%s ignores %s already.", file.Path, step.Rule))
		return nil
	}
	comment, err := changeset.Comment(file, offset, ignores.Text(step.Rule, step.Reason, wholeFile))
	if err != nil {
		return err
	}
	builder.Pending.Edit(file, comment)
	builder.Say(fmt.Sprintf("Kept %s as it is, despite %s.", file.Path, step.Rule))
	return nil
}

// isIgnored reports whether a comment names a rule for the line at offset or, if offset is
// negative, for the whole file.
func isIgnored(file *memory.File, rule string, offset int) bool {
	return slices.ContainsFunc(ignores.In(file), func(comment ignores.Comment) bool {
		if !slices.Contains(comment.Patterns, rule) || comment.WholeFile || offset < 0 {
			return comment.WholeFile && slices.Contains(comment.Patterns, rule)
		}
		first, last := comment.Lines(file)
		line := file.Position(offset).Line
		return first <= line && line <= last
	})
}
