package main

import (
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

func newMoveCommand(c *console) *cobra.Command {
	return newReshapeCommand(c, &cobra.Command{
		Use: "mv NOTE NEW", Short: "Rename or move a note; every link, citation and entry follows",
		Args: takes(2, 2), ValidArgsFunction: completeNotes(1),
	}, func(r *reshaping, args []string) error {
		return r.onNotes(args[:1], func(folder *workspace.Loaded, notes []*memory.File) (*edit.Reshaping, error) {
			to, err := r.workspace.Destination(folder, notes[0], args[1])
			if err != nil {
				return nil, err
			}
			return folder.Editor().Move(notes[0], to)
		})
	})
}
