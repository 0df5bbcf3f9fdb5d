package steps

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/plan"
)

// keep writes the comment by which a rule is ignored. Twice is once.
func (d *Draft) keep(step plan.Keep) error {
	file, err := d.noteOrIndex(step.Note)
	if err = cmp.Or(err, CheckWords(step.Reason)); err != nil {
		return err
	}
	if strings.Contains(step.Reason, "-->") {
		return errors.New(`the reason holds "-->", which would end its comment`)
	}
	offset, directive, covered := -1, "mnemolint-ignore-file "+step.Rule, file.Text
	if step.At != (plan.Place{}) {
		if offset, err = lineStart(file, step.At); err != nil {
			return err
		}
		if offset < file.Frontmatter.End || file.InFence(offset) {
			return errors.New(`a comment cannot stand in a header or in code; leave out "at"`)
		}
		directive, covered = "mnemolint-ignore "+step.Rule, file.Slice(file.Line(offset))
	}
	if strings.Contains(covered, "<!-- "+directive+" ") {
		d.Say(fmt.Sprintf("%s ignores %s already.", file.Path, step.Rule))
		return nil
	}
	comment, err := changeset.Comment(file, offset, strings.TrimSuffix(directive+" -- "+step.Reason, " -- "))
	if err != nil {
		return err
	}
	d.Changes.Edit(file, comment)
	d.Say(fmt.Sprintf("Kept %s as it is, despite %s.", file.Path, step.Rule))
	return d.Commit()
}
