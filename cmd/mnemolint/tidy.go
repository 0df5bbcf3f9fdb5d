package main

import (
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/tidy"
	"mnemolint/lint"
)

func newTidyCommand(c *console) *cobra.Command {
	var f sharedFlags
	var selected []string
	command := &cobra.Command{
		Use: "tidy [PATH]", Short: "Go through the findings one by one, with one key to mend each",
		Args: takes(0, 1), GroupID: reshapeGroup,
		RunE: func(_ *cobra.Command, paths []string) error {
			w, err := f.workspace(c)
			if err != nil {
				return err
			}
			defer w.Close()
			if err := lint.CheckPatterns(w.Rules, selected); err != nil {
				return err
			}
			w.Select, w.Brief = selected, true
			folder, err := loadOneFolder(c, w, paths)
			if err != nil {
				return err
			}

			terminal, isTerminal := tidy.NewTerminal(c.in, c.out)
			if !isTerminal {
				return tidy.ListCommands(c.out, w, folder, f.checkCommand([]string{"--fix"}, folder.Path))
			}
			return tidy.Run(w, folder, terminal, f.palette())
		},
	}
	command.Flags().StringSliceVar(&selected, "select", nil, "go through only these `RULES`, with commas")
	complete(command, "select", completeRules)
	f.addConfig(command)
	f.addColor(command)
	return command
}
