package main

import (
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

func newMergeCommand(c *console) *cobra.Command {
	return newReshapeCommand(c, &cobra.Command{
		Use: "merge NOTE INTO", Short: "Append a note to another, and point its links there",
		Args: takes(2, 2), ValidArgsFunction: completeNotes(2),
	}, func(r *reshaping, args []string) error {
		return r.onNotes(args, func(folder *workspace.Loaded, notes []*memory.File) (*edit.Reshaping, error) {
			return folder.Editor().Merge(notes[0], notes[1])
		})
	})
}
