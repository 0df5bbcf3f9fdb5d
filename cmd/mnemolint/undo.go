package main

import (
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/changes"
)

func newUndoCommand(c *console) *cobra.Command {
	return newReshapeCommand(c, &cobra.Command{
		Use: "undo [PATH]", Short: "Take back the last reshaping or --fix, byte for byte", Args: takes(0, 1),
	}, func(r *reshaping, paths []string) error {
		undone, err := changes.Undo(r.workspace, paths, r.diff)
		if err != nil {
			return err
		}
		return r.tell(undone)
	})
}
