package main

import (
	"github.com/spf13/cobra"

	"mnemolint/lint/plan"
)

func newMergeCommand(c *console) *cobra.Command {
	command := &cobra.Command{Use: "merge NOTE INTO", Short: "Append a note to another, and point its links there",
		Example: "  mnemolint merge flour-2 flour-supplier --diff",
	}
	return newNoteCommand(c, command, 2, func(notes []string) (plan.Step, error) {
		return plan.Merge{Note: notes[0], Into: notes[1]}, nil
	})
}
