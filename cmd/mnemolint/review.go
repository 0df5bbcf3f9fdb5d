package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/audit"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// reviewing is one run of review.
type reviewing struct {
	*console
	sharedFlags
	workspace *workspace.Workspace

	accept, restore, all, snapshot, summary bool
	notes                                   []string
	format                                  string

	// result collects what --format json prints.
	result review.Result
}

func newReviewCommand(c *console) *cobra.Command {
	r := &reviewing{console: c, result: review.Result{Version: 1, Changes: []review.Change{}, Lost: []review.Loss{}}}
	command := &cobra.Command{
		Use:   "review [PATH]",
		Short: "Show what has changed since you last looked, to accept or restore",
		Example: "  mnemolint review --accept\n  mnemolint review\n  mnemolint review --restore --note order-cutoff\n" +
			"  mnemolint review --snapshot --summary",
		Args: takes(0, 1),
		RunE: func(_ *cobra.Command, paths []string) error { return r.run(paths) },
	}
	flags := command.Flags()
	flags.BoolVar(&r.accept, "accept", false, "record all changes, or those of the notes named, as seen")
	flags.BoolVar(&r.restore, "restore", false, "put all notes, or those named, back as they were accepted")
	flags.StringArrayVar(&r.notes, "note", nil, "accept or restore this `NOTE`; repeat for several")
	flags.BoolVar(&r.summary, "summary", false, "print one line for each change, and what was lost")
	flags.BoolVar(&r.snapshot, "snapshot", false, "compare with the snapshot, not with what was accepted; exits 0")
	flags.BoolVar(&r.all, "all", false, "every folder that Claude Code keeps for this user")
	addChoice(command, &r.format, "format", "text", "output format", "text", "json")
	complete(command, "note", completeNotes(2))
	r.addConfig(command)
	r.addColor(command)
	return command
}

func (r *reviewing) validate(paths []string) error {
	settles := r.accept || r.restore
	switch {
	case r.accept && r.restore, r.notes != nil && !settles:
		return errors.New("usage: mnemolint review [--accept | --restore] [--note NOTE]... [PATH]")
	case r.snapshot && settles:
		return errors.New("--snapshot only shows, so it cannot go with --accept or --restore; see undo --snapshot")
	case r.all && len(paths) > 0:
		return errors.New("--all cannot be combined with a PATH")
	case r.all && r.restore && r.notes == nil:
		return errors.New("--restore with --all needs --note; to restore a whole folder, name the folder")
	}
	return nil
}

func (r *reviewing) run(paths []string) error {
	err := r.validate(paths)
	if err != nil {
		return err
	}
	r.workspace, err = r.sharedFlags.workspace(r.console)
	if err != nil {
		return err
	}
	defer r.workspace.Close()
	folders, err := r.load(paths)
	if err != nil {
		return err
	}
	switch {
	case r.snapshot:
		err = r.showSinceSnapshot(folders)
	case r.notes != nil:
		err = r.settleNotes(folders)
	case r.restore:
		err = r.restoreAll(folders)
	case r.accept:
		err = r.acceptAll(folders)
	default:
		err = r.showWaiting(folders)
	}
	if err == nil && r.format == "json" {
		err = escape.JSON(r.out, r.result)
	}
	onlyShows := !r.snapshot && !r.accept && !r.restore
	if err == nil && onlyShows && len(r.result.Changes) > 0 {
		return errFindings
	}
	return err
}

// load loads the folders to review, including any that were deleted after being accepted. With
// --all, it continues after an error.
func (r *reviewing) load(paths []string) ([]*workspace.Loaded, error) {
	var targets []workspace.Target
	var err error
	if r.all {
		targets, err = findAll(r.workspace, audit.GoneFolders(r.workspace)...)
	} else {
		targets, err = r.workspace.FindStored(paths)
	}
	if err != nil {
		return nil, err
	}
	if r.snapshot {
		targets = withSnapshot(r.workspace, targets)
	}
	if r.accept || r.restore {
		r.workspace.LockFolders(targets...)
	}
	if r.all {
		return loadEach(r.console, r.workspace, targets), nil
	}
	var folders []*workspace.Loaded
	for _, target := range targets {
		folder, err := r.workspace.Load(target)
		if err != nil {
			return nil, err
		}
		folders = append(folders, folder)
	}
	return folders, nil
}

// print prints a line of text, unless the output format is JSON.
func (r *reviewing) print(line string) {
	if r.format == "text" {
		fmt.Fprintln(r.out, line)
	}
}

func howToStart(folder *workspace.Loaded) string {
	return fmt.Sprintf("nothing has been accepted in %s yet. To start from the folder as it is: mnemolint review "+
		"--accept %s",
		folder.Path, escape.ShellWord(folder.Path))
}

// open is like review.Open, but returns an error if there is no accepted copy.
func (r *reviewing) open(folder *workspace.Loaded) (*review.Review, error) {
	seen, err := review.Open(r.workspace, folder)
	if err == nil && seen == nil {
		return nil, errors.New(howToStart(folder))
	}
	return seen, err
}
