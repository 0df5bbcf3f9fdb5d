package main

import (
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/plan"
)

func newRetireCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use: "retire NOTE", Short: "Move a note into the archive, and take its entries out",
		Example: "  mnemolint retire old-prices --by prices", Args: takes(1, 1), ValidArgsFunction: completeNotes(1),
	}
	by := command.Flags().String("by", "",
		"name the note `OTHER` that replaces it; links in Related lists then lead there")
	complete(command, "by", completeNotes(2))
	return newReshapeCommand(c, command, func(r *reshaping, args []string) error {
		if *by != "" {
			args = append(args, *by)
		}
		return r.onNotes(args, func(_ *workspace.Loaded, notes []string) (plan.Step, error) {
			return plan.Retire{Note: notes[0], By: strings.Join(notes[1:], "")}, nil
		})
	})
}
