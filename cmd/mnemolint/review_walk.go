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

// walk shows one card for each change, and returns what still waits.
func (r *reviewing) walk(screen *terminal.Terminal, seen *review.Review) (*review.Review, error) {
	later := map[string]bool{}
	for {
		i := slices.IndexFunc(seen.Changes, func(change review.Change) bool { return !later[change.Path] })
		if i < 0 {
			return seen, nil
		}
		change := seen.Changes[i]
		fmt.Fprintf(screen, "\n%d left: ", len(seen.Changes)-len(later))
		seen.Screen(r.palette()).Write(screen, change)
		actions := []terminal.Action{
			{Key: 'a', Label: "accept", Do: func() error { return r.settleAsShown(seen, false, change) }},
			{Key: 'r', Label: "restore", Do: func() error { return r.settleAsShown(seen, true, change) }},
			{Key: 'l', Label: "later", Do: func() error { later[change.Path] = true; return nil }},
		}
		if change.Kind != review.Removed {
			actions = slices.Insert(actions, 2, terminal.Action{Key: 'e', Label: "edit", Do: func() error { return screen.Edit(seen.Folder.RealPath(change.Path)) }})
		}
		action, err := screen.Ask(r.palette(), actions)
		if err != nil {
			return seen, err
		}
		if err := action.Do(); err != nil {
			fmt.Fprintln(screen, "Not done:", escape.Text(err.Error()))
		}
		if seen, err = r.reopen(seen); err != nil {
			return nil, err
		}
	}
}

func (r *reviewing) reopen(seen *review.Review) (*review.Review, error) {
	folder, err := r.workspace.Load(seen.Folder.Target)
	if err == nil {
		seen, err = review.Open(r.workspace, folder)
	}
	if err == nil && seen == nil {
		err = errors.New(howToStart(folder))
	}
	return seen, err
}

// settleAsShown holds the lock for this moment only, and never accepts words that the card did not show.
func (r *reviewing) settleAsShown(shown *review.Review, restore bool, change review.Change) error {
	if err := r.workspace.Journal(shown.Folder.Target).Lock(); err != nil {
		return err
	}
	defer r.workspace.Unlock()
	now, err := r.reopen(shown)
	if err != nil {
		return err
	}
	if len(edit.Difference(shown.Folder.Model, now.Folder.Model)) > 0 {
		return errors.New("the folder has changed since this card was shown")
	}
	return r.settle(now, restore, change)
}
