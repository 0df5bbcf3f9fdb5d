package steps

import (
	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/plan"
)

// keep writes the comment by which a rule is ignored.
func (d *Draft) keep(step plan.Keep) error {
	file, err := d.noteOrIndex(step.Note)
	if err != nil {
		return err
	}
	offset, directive := -1, "mnemolint-ignore-file "
	if step.Line > 0 {
		if offset, err = lineStart(file, step.Line); err != nil {
			return err
		}
		directive = "mnemolint-ignore "
	}
	comment, err := changeset.Comment(file, offset, directive+step.Rule)
	if err != nil {
		return err
	}
	d.Changes.Edit(file, comment)
	return d.Commit()
}
