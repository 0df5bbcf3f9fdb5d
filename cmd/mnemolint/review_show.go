package main

import (
	"errors"
	"fmt"
	"io"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/snapshot"
	"mnemolint/cmd/mnemolint/internal/terminal"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/wording"
)

// showWaiting prints the unreviewed changes. On a terminal it asks what to do with each.
func (r *reviewing) showWaiting(folders []*workspace.Loaded) error {
	for _, folder := range folders {
		seen, err := review.Open(r.workspace, folder)
		if err != nil {
			r.fail(err)
			continue
		}
		if seen == nil {
			r.notice(howToStart(folder))
			continue
		}
		screen, isTerminal := terminal.Open(r.in, r.out)
		if isTerminal && r.format == "text" && !r.summary {
			seen, err = r.walk(screen, seen)
			if err != nil && !errors.Is(err, io.EOF) {
				return err
			}
		} else {
			r.printChanges(seen)
		}
		r.print(waitingAdvice(seen))
		r.record(seen)
	}
	return nil
}

func waitingAdvice(seen *review.Review) string {
	folder := escape.Path(escape.ShellWord(seen.Folder.Path))
	if len(seen.Changes) == 0 {
		return "Nothing waits in " + folder + "."
	}
	return fmt.Sprintf("Waiting in %s: %s.\nAccept all: mnemolint review --accept %[1]s\n"+
		"Put one back: mnemolint review --restore --note NOTE %[1]s", folder,
		wording.Count(len(seen.Changes), "change"))
}

func (r *reviewing) showSinceSnapshot(folders []*workspace.Loaded) error {
	for _, folder := range folders {
		stored, err := snapshot.Open(r.workspace, folder)
		if err != nil {
			return err
		}
		seen := review.OfSnapshot(folder, stored)
		r.printChanges(seen)
		r.print(fmt.Sprintf("%s in %s since the snapshot of %s.",
			wording.Count(len(seen.Changes), "change"), escape.Text(folder.Path), snapshot.When(stored)))
		r.record(seen)
	}
	return nil
}

func (r *reviewing) printChanges(seen *review.Review) {
	if r.format != "text" || len(seen.Changes) == 0 {
		return
	}
	printer := seen.Printer(r.palette())
	for _, change := range seen.Changes {
		if r.summary {
			printer.WriteSummary(r.out, change)
			continue
		}
		printer.Write(r.out, change)
		fmt.Fprintln(r.out)
	}
}

// record adds a folder's changes and losses to the result. In text output it prints the losses.
func (r *reviewing) record(seen *review.Review) {
	losses := seen.Lost()
	r.result.Changes = append(r.result.Changes, seen.Changes...)
	r.result.Lost = append(r.result.Lost, losses...)
	if r.format == "text" {
		review.WriteLost(r.out, r.palette(), losses)
	}
}
