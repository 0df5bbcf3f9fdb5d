package main

import (
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

func newLinkCommand(c *console) *cobra.Command {
	return newReshapeCommand(c, &cobra.Command{
		Use: "link NOTE OTHER", Short: "Add a link to a note's Related line",
		Args: takes(2, 2), ValidArgsFunction: completeNotes(2),
	}, func(r *reshaping, args []string) error {
		return r.onNotes(args, func(folder *workspace.Loaded, notes []*memory.File) (*edit.Reshaping, error) {
			return folder.Editor().Link(notes[0], notes[1])
		})
	})
}
