package main

import "github.com/spf13/cobra"

func newUndoCommand(c *console) *cobra.Command {
	return newReshapeCommand(c, &cobra.Command{
		Use: "undo [PATH]", Short: "Take back the last reshaping or --fix, byte for byte", Args: takes(0, 1),
	}, func(r *reshaping, paths []string) error {
		plan, err := r.workspace.Undo(paths, r.diff)
		if err != nil {
			return err
		}
		return r.tell(plan)
	})
}
