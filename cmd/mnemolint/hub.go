package main

import (
	"errors"

	"mnemolint/lint/plan"

	"github.com/spf13/cobra"
)

func newHubCommand(c *console) *cobra.Command {
	var section string
	var fit bool
	command := &cobra.Command{Use: "hub (--section HEADING | --fit) [PATH]", Short: "Move entries from the index into hubs", Args: takes(0, 1)}
	command.Flags().StringVar(&section, "section", "", "move the section under this `HEADING` into a hub")
	command.Flags().BoolVar(&fit, "fit", false, "list every note, and bring the index under 80% of its limits")
	return newReshapeCommand(c, command, func(r *reshaping, paths []string) error {
		if fit == (section != "") {
			return errors.New("hub takes either --section HEADING or --fit")
		}
		folder, err := loadOneFolder(c, r.workspace, paths)
		if err != nil {
			return err
		}
		if r.command = "hub --fit"; fit {
			return r.carryOut(folder, plan.Fit{})
		}
		r.command = "hub --section " + section
		return r.carryOut(folder, plan.Hub{Section: section})
	})
}
