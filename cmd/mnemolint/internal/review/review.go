// Package review compares a folder with the copy that its user last accepted.
package review

import (
	"errors"
	"fmt"
	"maps"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
)

// Review is what waits in one folder.
type Review struct {
	Folder *workspace.Loaded
	// Accepted is the folder as it was last seen.
	Accepted *memory.Folder
	Changes  []Change

	stored  store.Accepted
	journal *store.Journal
}

// Open compares a folder with its accepted copy. The review is nil if there is none.
func Open(w *workspace.Workspace, folder *workspace.Loaded) (*Review, error) {
	journal := w.Journal(folder.Target)
	stored, err := journal.Accepted()
	if errors.Is(err, store.ErrDamaged) {
		return nil, fmt.Errorf("%w. To start again from the folder as it is: mnemolint review --accept %s", err, escape.ShellWord(folder.Path))
	} else if stored == nil {
		return nil, err
	}
	// Only the files that differ are parsed again.
	written := maps.Clone(stored)
	var removed []string
	for _, file := range folder.Model.Targets() {
		if was, had := stored[file.Path]; !had {
			removed = append(removed, file.Path)
		} else if was == file.Source() {
			delete(written, file.Path)
		}
	}
	accepted := folder.Model.Changed(written, removed)
	changes := compare(accepted, folder.Model)
	for i := range changes {
		changes[i].Folder = folder.Path
	}
	return &Review{Folder: folder, Accepted: accepted, Changes: changes, stored: stored, journal: journal}, nil
}

// AcceptAll records a folder as seen. It replaces a damaged copy, but not that of a later release.
func AcceptAll(w *workspace.Workspace, folder *workspace.Loaded) error {
	journal := w.Journal(folder.Target)
	if _, err := journal.Accepted(); err != nil && !errors.Is(err, store.ErrDamaged) {
		return err
	}
	return journal.Accept(copyOf(folder.Model))
}

// copyOf holds a file that cannot be read as an empty one.
func copyOf(folder *memory.Folder) store.Accepted {
	accepted := store.Accepted{}
	for _, file := range folder.Targets() {
		accepted[file.Path] = file.Source()
	}
	return accepted
}

// Accept records some of the changes as seen.
func (r *Review) Accept(changes ...Change) error {
	return r.journal.Accept(copyOf(r.carry(changes, r.Folder.Model, r.Accepted)))
}

// Restored returns the folder with some of the changes taken back, and what the accepted copy must do to agree with it.
func (r *Review) Restored(changes ...Change) (*memory.Folder, []store.AcceptedEdit, error) {
	for _, change := range changes {
		if file := r.Folder.Model.At(change.Path); file != nil && file.Err != nil && file.Source() == "" {
			return nil, nil, fmt.Errorf("%s %w, so undo could not bring it back; move it away first", change.Path, file.Err)
		} else if text, had := r.stored[change.oldPath()]; had && text == "" && file != nil && file.Kind != memory.Index {
			return nil, nil, fmt.Errorf("%s was empty or unreadable when it was accepted, so there is no text to restore", change.Path)
		}
	}
	restored := r.carry(changes, r.Accepted, r.Folder.Model)
	return restored, r.EditsTo(r.carry(changes, restored, r.Accepted)), nil
}

// EditsTo returns the edits that take the accepted copy to another state.
func (r *Review) EditsTo(accepted *memory.Folder) []store.AcceptedEdit {
	return r.stored.EditsTo(copyOf(accepted))
}

// Named returns the change of the note that the user means, by its present or its former path, stem or name.
func (r *Review) Named(w *workspace.Workspace, name string) (Change, error) {
	paths := []string{name}
	if inner, inside := r.Folder.Inner(w.Abs(name)); inside {
		paths = append(paths, inner)
	}
	_, unknown := w.NoteIn(r.Folder, name)
	for _, state := range []*memory.Folder{r.Folder.Model, r.Accepted} {
		if note, err := w.NoteIn(r.Folder.Changed(state), name); err == nil {
			paths = append(paths, note.Path)
		}
	}
	for _, path := range paths {
		for _, change := range r.Changes {
			if path != "" && (change.Path == path || change.From == path) {
				return change, nil
			}
		}
	}
	return Change{}, unknown
}
