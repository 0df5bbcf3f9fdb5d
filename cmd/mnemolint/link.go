package main

import (
	"github.com/spf13/cobra"

	"mnemolint/lint/plan"
)

func newLinkCommand(c *console) *cobra.Command {
	command := &cobra.Command{Use: "link NOTE OTHER", Short: "Add a link to a note's Related line",
		Example: "  mnemolint link flour-supplier dough-sheet",
	}
	return newNoteCommand(c, command, 2, func(notes []string) (plan.Step, error) {
		return plan.Link{Note: notes[0], To: notes[1]}, nil
	})
}
