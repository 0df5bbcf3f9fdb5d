package tidy

import (
	"errors"
	"fmt"
	"io"

	"mnemolint/cmd/mnemolint/internal/agenda"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// ListCommands prints the commands that tidy would offer. It is used when there is no terminal.
func ListCommands(out io.Writer, w *workspace.Workspace, folder *workspace.Loaded, limit int) error {
	tasks, err := agenda.Of(w, folder)
	if err != nil {
		return err
	}
	if len(tasks) == 0 {
		fmt.Fprintln(out, "# There is nothing to tidy.")
		return nil
	}
	var others []agenda.Task
	for i, task := range tasks {
		if i >= limit || len(task.Proposals) == 0 || folder.CommandFor(task.Proposals[0].Step) == nil {
			others = append(others, task)
			continue
		}
		reason := task.Findings[0].Rule
		if task.Note == nil {
			reason = report.Tally(task.Findings)
		}
		if !task.IsSure() {
			reason += ", a draft"
		}
		fmt.Fprintf(out, "%s  # %s\n", escape.Command(folder.CommandFor(task.Proposals[0].Step)), reason)
	}
	if others != nil {
		fmt.Fprintf(out, "# Left over: %s\n", report.Tally(agenda.Findings(others)))
	}
	return errors.New(
		"tidy needs a terminal, so nothing was changed; mnemolint plan prints the same steps, to reword and apply",
	)
}
