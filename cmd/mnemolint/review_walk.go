package main

import (
	"errors"
	"fmt"
	"slices"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/terminal"
	"mnemolint/lint/edit"
)

// walk asks the user about each change in turn, and returns the review of the changes that remain.
func (r *reviewing) walk(screen *terminal.Terminal, seen *review.Review) (*review.Review, error) {
	postponed := map[string]bool{}
	for {
		i := slices.IndexFunc(seen.Changes, func(change review.Change) bool { return !postponed[change.Path] })
		if i < 0 {
			return seen, nil
		}
		change := seen.Changes[i]
		fmt.Fprintf(screen, "\n%d left: ", len(seen.Changes)-len(postponed))
		r.showCard(screen, seen, change)
		actions := []terminal.KeyBinding{
			{Key: 'a', Label: "accept", Do: func() error { return r.settleAsShown(seen, change, r.acceptChanges) }},
			{Key: 'r', Label: "restore", Do: func() error { return r.settleAsShown(seen, change, r.restoreChanges) }},
		}
		if change.Kind != review.Removed {
			openEditor := func() error { return screen.Edit(seen.Folder.RealPath(change.Path)) }
			actions = append(actions, terminal.KeyBinding{Key: 'e', Label: "edit", Do: openEditor})
		}
		postpone := func() error {
			postponed[change.Path] = true
			return nil
		}
		actions = append(actions, terminal.KeyBinding{Key: 'l', Label: "later", Do: postpone})
		action, err := screen.Ask(r.palette(), actions)
		if err != nil {
			return seen, err
		}
		err = action.Do()
		if err != nil {
			fmt.Fprintln(screen, "Not done:", escape.Text(err.Error()))
		}
		seen, err = r.reopen(seen)
		if err != nil {
			return nil, err
		}
	}
}

// showCard prints a change with what its file has lost, since a loss is no longer reported once it is accepted.
func (r *reviewing) showCard(screen *terminal.Terminal, seen *review.Review, change review.Change) {
	seen.Printer(r.palette()).Write(screen, change)
	losses := slices.DeleteFunc(seen.Lost(), func(loss review.Loss) bool {
		return loss.Path != change.Path && loss.Path != change.From
	})
	if len(losses) > 0 {
		review.WriteLost(screen, r.palette(), losses)
	}
}

// settleAsShown accepts or restores a change, unless the folder has changed since its card was shown.
// It holds the lock only while it does so.
func (r *reviewing) settleAsShown(
	shown *review.Review, change review.Change, settle func(*review.Review, ...review.Change) error,
) error {
	err := r.workspace.Journal(shown.Folder.Target).Lock()
	if err != nil {
		return err
	}
	defer r.workspace.Unlock()
	now, err := r.reopen(shown)
	if err != nil {
		return err
	}
	if len(edit.Difference(shown.Folder.Model, now.Folder.Model)) > 0 {
		return errors.New("the folder has changed since this was shown")
	}
	return settle(now, change)
}
