package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/lint/wording"
)

func newUndoCommand(c *console) *cobra.Command {
	var options store.UndoOptions
	command := &cobra.Command{Use: "undo [PATH]", Short: "Take back the last change", Args: takes(0, 1),
		Example: "  mnemolint undo\n  mnemolint undo --list\n  mnemolint undo --last 3\n  mnemolint undo --snapshot"}
	toSnapshot := command.Flags().Bool("snapshot", false,
		"put the folder back as it was at its snapshot, whoever changed it")
	list := command.Flags().Bool("list", false, "show the changes that can be taken back, newest first")
	command.Flags().IntVar(&options.Changes, "last", 1, "take back the last `N` changes")
	command.Flags().BoolVar(&options.Force, "force", false,
		"if later edits conflict, restore the old text and keep the newer as a conflict copy;\nwith --snapshot, "+
			"restore one that is over twelve hours old")
	return newReshapeCommand(c, command, func(r *reshaping, paths []string) error {
		if *toSnapshot && (*list || command.Flags().Changed("last")) {
			return errors.New("--snapshot cannot go with --list or --last")
		}
		if *toSnapshot {
			return restoreSnapshot(r, paths, options.Force)
		}
		target, err := changes.LastChanged(r.workspace, paths)
		switch {
		case err != nil:
			return err
		case *list:
			return listChanges(c, r.workspace.Journal(target))
		case options.Changes < 1:
			return errors.New("--last must be 1 or more")
		}
		r.lock(target)
		options.Dry = r.diff
		undone, err := changes.Undo(r.workspace, target, options)
		if err != nil {
			return err
		}
		return r.tell(undone)
	})
}

func listChanges(c *console, journal *store.Journal) error {
	number := 0
	for change, err := range journal.Log() {
		if err != nil {
			return err
		}
		number++
		fmt.Fprintf(c.out, "%3d  %s  %s (%s)\n", number, change.Time.Format("2006-01-02 15:04"),
			escape.Text(change.Command), wording.Count(change.Files, "file"))
	}
	if number == 0 {
		c.notice("there is nothing to undo")
	}
	return nil
}

func restoreSnapshot(r *reshaping, paths []string, force bool) error {
	targets, err := r.workspace.FindStored(paths)
	if err != nil {
		return err
	}
	folder, err := loadOnlyTarget(r.workspace, withSnapshot(r.workspace, targets), !r.diff)
	if err != nil {
		return err
	}
	change, err := changes.RestoreSnapshot(r.workspace, folder, force || r.diff)
	if err != nil {
		return err
	}
	r.command = "undo --snapshot"
	return r.finish(change)
}
