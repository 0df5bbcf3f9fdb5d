package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/wording"
)

func (r *reviewing) acceptAll(folders []*workspace.Loaded) error {
	for _, folder := range folders {
		// The error is ignored, since a damaged copy is about to be replaced.
		seen, _ := review.Open(r.workspace, folder)
		if seen != nil {
			r.result.Accepted = append(r.result.Accepted, seen.Changes...)
		}
		err := review.AcceptAll(r.workspace, folder)
		if err != nil {
			return err
		}
		r.print(fmt.Sprintf("Accepted %s as it is: %s.", escape.Path(folder.Path),
			wording.Count(len(folder.Model.Notes), "note")))
	}
	return nil
}

func (r *reviewing) restoreAll(folders []*workspace.Loaded) error {
	folder, err := onlyFolder(folders)
	if err != nil {
		return err
	}
	seen, err := r.open(folder)
	if err != nil {
		return err
	}
	return r.restoreChanges(seen, seen.Changes...)
}

// settleNotes accepts or restores the notes named. They must all be in one of the folders.
func (r *reviewing) settleNotes(folders []*workspace.Loaded) error {
	var holder *review.Review
	var chosen []review.Change
	var firstErr error
	for _, folder := range folders {
		seen, named, err := r.namedChanges(folder)
		switch {
		case err != nil:
			firstErr = cmp.Or(firstErr, err)
		case len(named) > 0 && len(chosen) > 0:
			return fmt.Errorf("both %s and %s have changes of that name; name one folder", holder.Folder.Path,
				folder.Path)
		case len(chosen) == 0:
			holder, chosen = seen, named
		}
	}
	if holder == nil {
		return cmp.Or(firstErr, errors.New("no folder could be read"))
	}
	if r.restore {
		return r.restoreChanges(holder, chosen...)
	}
	return r.acceptChanges(holder, chosen...)
}

func (r *reviewing) namedChanges(folder *workspace.Loaded) (*review.Review, []review.Change, error) {
	seen, err := r.open(folder)
	if err != nil {
		return nil, nil, err
	}
	var chosen []review.Change
	for _, name := range r.notes {
		named, err := seen.Named(r.workspace, name)
		if err != nil {
			return nil, nil, err
		}
		if len(named) == 0 {
			r.notice(name + " is as it was accepted in " + folder.Path)
		}
		for _, change := range named {
			if !slices.Contains(chosen, change) {
				chosen = append(chosen, change)
			}
		}
	}
	return seen, chosen, nil
}

func (r *reviewing) acceptChanges(seen *review.Review, chosen ...review.Change) error {
	err := seen.Accept(chosen...)
	if err != nil {
		return err
	}
	r.result.Accepted = chosen
	r.print("Accepted " + wording.Count(len(chosen), "change") + ".")
	return r.recordRest(seen)
}

func (r *reviewing) restoreChanges(seen *review.Review, chosen ...review.Change) error {
	if len(chosen) == 0 {
		r.print("There is nothing to restore in " + escape.Text(seen.Folder.Path) + ".")
		return r.recordRest(seen)
	}
	change, err := changes.Restore(r.workspace, seen, chosen...)
	if err != nil {
		return err
	}
	err = change.Write("review --restore")
	if err != nil {
		return err
	}
	r.result.Restored = chosen
	for _, line := range change.Account {
		r.print(escape.Text(line))
	}
	r.print("mnemolint undo takes this back.")
	return r.recordRest(seen)
}

// recordRest puts the changes that still wait into the JSON result.
func (r *reviewing) recordRest(seen *review.Review) error {
	if r.format != "json" {
		return nil
	}
	rest, err := r.reopen(seen)
	if err == nil {
		r.record(rest)
	}
	return err
}

// reopen reads the folder and its accepted copy again.
func (r *reviewing) reopen(seen *review.Review) (*review.Review, error) {
	folder, err := r.workspace.Load(seen.Folder.Target)
	if err != nil {
		return nil, err
	}
	return r.open(folder)
}
