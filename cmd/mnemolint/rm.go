package main

import (
	"github.com/spf13/cobra"

	"mnemolint/lint/plan"
)

func newRemoveCommand(c *console) *cobra.Command {
	command := &cobra.Command{Use: "rm NOTE", Short: "Delete a note and its entries",
		Example: "  mnemolint rm scratch --unlink",
	}
	unlink := command.Flags().Bool("unlink", false, "leave the links to it as plain text")
	return newNoteCommand(c, command, 1, func(notes []string) (plan.Step, error) {
		return plan.Remove{Note: notes[0], Unlink: *unlink}, nil
	})
}
