package main

import (
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/terminal"
	"mnemolint/cmd/mnemolint/internal/tidy"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

func newTidyCommand(c *console) *cobra.Command {
	var f agendaFlags
	command := &cobra.Command{
		Use: "tidy [PATH]", Short: "Fix the worst findings interactively, one at a time",
		Example: "  mnemolint tidy\n  mnemolint tidy --select note-multi-fact",
		RunE: func(_ *cobra.Command, paths []string) error {
			return f.onFolder(c, paths, func(w *workspace.Workspace, folder *workspace.Loaded) error {
				screen, isTerminal := terminal.Open(c.in, c.out)
				if !isTerminal {
					return tidy.ListCommands(c.out, w, folder, f.limit)
				}
				return tidy.Run(w, folder, screen, f.palette(), f.limit)
			})
		},
	}
	f.addTo(command)
	f.addColor(command)
	return command
}
