package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/snapshot"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/lint/wording"
)

func newSnapshotCommand(c *console) *cobra.Command {
	var flags sharedFlags
	var replace bool
	command := &cobra.Command{
		Use:     "snapshot [PATH]",
		Short:   "Keep a copy of a folder before editing it with any tool",
		Example: "  mnemolint snapshot\n  mnemolint snapshot --replace",
		Args:    takes(0, 1),
		RunE:    func(_ *cobra.Command, paths []string) error { return runSnapshot(c, flags, paths, replace) },
	}
	command.Flags().BoolVar(&replace, "replace", false, "replace a snapshot from the last twelve hours too")
	flags.addConfig(command)
	return command
}

func runSnapshot(c *console, flags sharedFlags, paths []string, replace bool) error {
	w, err := flags.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	targets, err := w.FindStored(paths)
	if err != nil {
		return err
	}
	folder, err := loadOnlyTarget(w, targets, true)
	if err != nil {
		return err
	}
	shown := escape.ShellWord(folder.Path)
	previous, err := snapshot.Open(w, folder)
	mayReplace := errors.Is(err, store.ErrNoSnapshot) ||
		errors.Is(err, store.ErrDamaged) && (replace || !previous.IsRecent())
	if err != nil && !mayReplace {
		return err
	}
	if err == nil && previous.IsRecent() && !replace {
		fmt.Fprintf(c.out,
			"The snapshot of %s from %s stands, as it is under twelve hours old. To take a new one, add --replace.\n",
			shown, snapshot.When(previous))
	} else {
		protected, err := snapshot.Take(w, folder)
		if err != nil {
			return err
		}
		fmt.Fprintf(c.out, "Took a snapshot of %s: %s.\n", shown, wording.Count(len(folder.Model.Notes), "note"))
		if len(protected) > 0 {
			fmt.Fprintln(c.out, "These are links or unreadable, and cannot be put back:",
				escape.Text(wording.Some(protected)))
		}
	}
	fmt.Fprintf(
		c.out,
		"See what changes: mnemolint review --snapshot -- %s\nPut it all back: mnemolint undo --snapshot %[1]s\n",
		shown,
	)
	return nil
}
