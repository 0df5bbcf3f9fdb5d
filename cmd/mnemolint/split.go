package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/lint/plan"
)

func newSplitCommand(c *console) *cobra.Command {
	command := &cobra.Command{Use: "split NOTE", Short: "Give each fact of a note a note of its own",
		Example: "  mnemolint split shop-notes --at 8:gift-vouchers",
	}
	at := command.Flags().StringSlice("at", nil,
		"start a new note at `LINE[:NAME]`; by default where note-multi-fact says that facts start")
	return newNoteCommand(c, command, 1, func(notes []string) (plan.Step, error) {
		step := plan.Split{Note: notes[0]}
		for _, value := range *at {
			number, name, _ := strings.Cut(value, ":")
			line, err := strconv.Atoi(strings.TrimSpace(number))
			if err != nil {
				return nil, fmt.Errorf("--at %s: LINE is the number of a line", value)
			}
			step.Parts = append(step.Parts, plan.Part{At: plan.Place{Line: line}, Name: strings.TrimSpace(name)})
		}
		return step, nil
	})
}
