package main

import (
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

func newRemoveCommand(c *console) *cobra.Command {
	var unlink bool
	command := &cobra.Command{Use: "rm NOTE", Short: "Delete a note and its entries", Args: takes(1, 1), ValidArgsFunction: completeNotes(1)}
	command.Flags().BoolVar(&unlink, "unlink", false, "leave the links to it as plain text")
	return newReshapeCommand(c, command, func(r *reshaping, args []string) error {
		return r.onNotes(args, func(folder *workspace.Loaded, notes []*memory.File) (*edit.Reshaping, error) {
			return folder.Editor().Remove(notes[0], unlink)
		})
	})
}
