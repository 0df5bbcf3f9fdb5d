package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint/plan"
)

func newHubCommand(c *console) *cobra.Command {
	var step plan.Hub
	command := &cobra.Command{
		Use:   "hub (--fit | --section HEADING | --name NAME --note NOTE...) [PATH]",
		Short: "Make room in the index, or move entries into a hub", Args: takes(0, 1),
		Example: "  mnemolint hub --fit\n  mnemolint hub --name baking --description \"Open before changing a " +
			"recipe\" --note dough-sheet --note flour-supplier",
	}
	fit := command.Flags().Bool("fit", false,
		"list every note, and bring an index that is past 80% of its limits to 70%")
	command.Flags().StringVar(&step.Section, "section", "", "move the section under this `HEADING` into a hub")
	command.Flags().StringVar(&step.Name, "name", "", "the hub's `NAME`")
	command.Flags().StringVar(&step.Description, "description", "", "one line of `TEXT` that says when to open the hub")
	command.Flags().StringArrayVar(&step.Notes, "note", nil,
		"move the entry of this `NOTE` into the hub; repeat for several")
	complete(command, "note", completeNotes(2))
	return newReshapeCommand(c, command, func(r *reshaping, paths []string) error {
		isWorded := step.Section+step.Name+step.Description != "" || step.Notes != nil
		if *fit == isWorded {
			return errors.New("usage: mnemolint " + command.Use)
		}
		if len(paths) == 0 && step.Notes != nil && vfs.Disk(r.workspace.Abs(step.Notes[0])).Exists() {
			paths = step.Notes[:1]
		}
		folder, err := r.loadFolder(paths)
		if err != nil {
			return err
		}
		if *fit {
			r.command = "hub --fit"
			return r.carryOut(folder, plan.Fit{})
		}
		for i, name := range step.Notes {
			note, err := r.workspace.NoteIn(folder, name)
			if err != nil {
				return err
			}
			step.Notes[i] = note.Path
		}
		r.command = "hub " + cmp.Or(step.Name, step.Section)
		return r.carryOut(folder, step)
	})
}
