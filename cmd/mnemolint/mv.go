package main

import (
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/plan"
)

func newMoveCommand(c *console) *cobra.Command {
	return newReshapeCommand(c, &cobra.Command{
		Use: "mv NOTE NEW", Short: "Rename or move a note; every link, citation and entry follows",
		Example: "  mnemolint mv misc delivery-route",
		Args:    takes(2, 2), ValidArgsFunction: completeNotes(1),
	}, func(r *reshaping, args []string) error {
		return r.onNotes(args[:1], func(folder *workspace.Loaded, notes []string) (plan.Step, error) {
			to, err := r.workspace.Destination(folder, args[1])
			return plan.Move{Note: notes[0], To: to}, err
		})
	})
}
