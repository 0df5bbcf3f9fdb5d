package main

import (
	"github.com/spf13/cobra"

	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

func newSetCommand(c *console) *cobra.Command {
	var step plan.Set
	command := &cobra.Command{
		Use: "set NOTE", Short: "Write a note's description or type, or its entry's title or summary",
		Example: `  mnemolint set flour-supplier --description "When and where flour is ordered"`,
	}
	command.Flags().StringVar(&step.Description, "description", "",
		"one line of `TEXT` that says when the note matters")
	command.Flags().StringVar(&step.Type, "type", "", "its `TYPE`: user, feedback, project or reference")
	command.Flags().StringVar(&step.Title, "title", "", "the `TEXT` of its entry's link")
	command.Flags().StringVar(&step.Hook, "hook", "", "the `TEXT` after that link")
	complete(command, "type", cobra.FixedCompletions(memory.Types(), cobra.ShellCompDirectiveNoFileComp))
	return newNoteCommand(c, command, 1, func(notes []string) (plan.Step, error) {
		step.Note = notes[0]
		return step, nil
	})
}
