package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/terminal"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/wording"
)

// reviewing is one run of review.
type reviewing struct {
	*console
	sharedFlags
	workspace            *workspace.Workspace
	accept, restore, all bool
	notes                []string
	format               string
}

func newReviewCommand(c *console) *cobra.Command {
	r := &reviewing{console: c}
	command := &cobra.Command{
		Use: "review [PATH]", Short: "Show what has changed since you last looked, to accept or restore", Args: takes(0, 1), GroupID: cureGroup,
		Example: "  mnemolint review --accept\n  mnemolint review\n  mnemolint review --restore --note order-cutoff",
		RunE:    func(_ *cobra.Command, paths []string) error { return r.run(paths) },
	}
	command.Flags().BoolVar(&r.accept, "accept", false, "record all, or the notes named, as seen")
	command.Flags().BoolVar(&r.restore, "restore", false, "put the notes named back as they were accepted")
	command.Flags().StringArrayVar(&r.notes, "note", nil, "accept or restore this `NOTE`; give it once for each")
	command.Flags().BoolVar(&r.all, "all", false, "every folder that Claude Code keeps for this user")
	addChoice(command, &r.format, "format", "text", "output format", "text", "json")
	complete(command, "note", completeNotes(2))
	r.addConfig(command)
	r.addColor(command)
	return command
}

func (r *reviewing) run(paths []string) (err error) {
	switch settles := r.accept || r.restore; {
	case r.accept && r.restore, r.restore && r.notes == nil, r.notes != nil && !settles:
		return errors.New("usage: mnemolint review [--accept [--note NOTE]... | --restore --note NOTE...] [PATH]")
	case r.all && (len(paths) > 0 || r.notes != nil):
		return errors.New("--all finds the folders itself; give it no PATH or --note")
	}
	if r.workspace, err = r.sharedFlags.workspace(r.console); err != nil {
		return err
	}
	defer r.workspace.Close()
	r.workspace.TakesTurns = r.accept || r.restore
	folders, err := r.folders(paths)
	switch {
	case err != nil:
		return err
	case r.notes != nil && len(folders) > 1:
		return fmt.Errorf("--note is for one folder; name one, such as %s", folders[0].Path)
	case r.notes != nil:
		return r.onNotes(folders[0])
	case !r.accept:
		return r.show(folders)
	}
	for _, folder := range folders {
		if err := review.AcceptAll(r.workspace, folder); err != nil {
			return err
		}
		fmt.Fprintf(r.out, "Accepted %s as it is: %s.\n", escape.Path(folder.Path), wording.Count(len(folder.Model.Notes), "note"))
	}
	return nil
}

func (r *reviewing) folders(paths []string) (folders []*workspace.Loaded, err error) {
	if r.all {
		return loadAll(r.console, r.workspace)
	}
	targets, err := r.workspace.FindAccepted(paths)
	for _, target := range targets {
		folder, err := r.workspace.Load(target)
		if err != nil {
			return nil, err
		}
		folders = append(folders, folder)
	}
	return folders, err
}

func howToStart(folder *workspace.Loaded) string {
	return "nothing has been accepted in " + folder.Path + " yet. To start from the folder as it is: mnemolint review --accept " + escape.ShellWord(folder.Path)
}

func (r *reviewing) onNotes(folder *workspace.Loaded) error {
	seen, err := review.Open(r.workspace, folder)
	if seen == nil {
		return cmp.Or(err, errors.New(howToStart(folder)))
	}
	var chosen []review.Change
	for _, name := range r.notes {
		switch change, err := seen.Named(r.workspace, name); {
		case err != nil:
			return err
		case change.Path == "":
			r.notice(name + " is as it was accepted")
		case !slices.Contains(chosen, change):
			chosen = append(chosen, change)
		}
	}
	return r.settle(seen, r.restore, chosen...)
}

// settle accepts or restores some changes.
func (r *reviewing) settle(seen *review.Review, restore bool, chosen ...review.Change) error {
	if !restore {
		err := seen.Accept(chosen...)
		if err == nil {
			fmt.Fprintf(r.out, "Accepted %s.\n", wording.Count(len(chosen), "change"))
		}
		return err
	}
	change, err := changes.Restore(r.workspace, seen, chosen...)
	if err == nil {
		err = change.Write("review --restore")
	}
	if err == nil {
		fmt.Fprintln(r.out, escape.Text(strings.Join(append(change.Account, "mnemolint undo takes this back."), " ")))
	}
	return err
}

// show prints what waits, or on a terminal asks what to do with each change.
func (r *reviewing) show(folders []*workspace.Loaded) error {
	waiting := []review.Change{}
	for _, folder := range folders {
		seen, err := review.Open(r.workspace, folder)
		if err != nil {
			r.fail(err)
			continue
		} else if seen == nil {
			r.notice(howToStart(folder))
			continue
		}
		if screen, isTerminal := terminal.Open(r.in, r.out); isTerminal && r.format == "text" {
			if seen, err = r.walk(screen, seen); err != nil && !errors.Is(err, io.EOF) {
				return err
			}
		} else if r.format == "text" && len(seen.Changes) > 0 {
			screen := seen.Screen(r.palette())
			for _, change := range seen.Changes {
				screen.Write(r.out, change)
				fmt.Fprintln(r.out)
			}
		}
		if waiting = append(waiting, seen.Changes...); r.format == "text" {
			r.sum(seen)
		}
	}
	if r.format == "json" {
		if err := escape.JSON(r.out, review.Waiting{Version: 1, Changes: waiting}); err != nil {
			return err
		}
	}
	if len(waiting) > 0 {
		return errFindings
	}
	return nil
}

func (r *reviewing) sum(seen *review.Review) {
	folder := escape.Path(escape.ShellWord(seen.Folder.Path))
	if len(seen.Changes) == 0 {
		fmt.Fprintf(r.out, "Nothing waits in %s.\n", folder)
		return
	}
	fmt.Fprintf(r.out, "Waiting in %s: %s.\nAccept all: mnemolint review --accept %[1]s\nPut one back: mnemolint review --restore --note NOTE %[1]s\n",
		folder, wording.Count(len(seen.Changes), "change"))
}
