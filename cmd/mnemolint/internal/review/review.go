// Package review compares a folder with the copy that its user last accepted.
package review

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
)

// Review is the difference between a folder and an earlier copy: the accepted copy, or the snapshot.
type Review struct {
	Folder *workspace.Loaded
	// Accepted is the folder as the earlier copy has it.
	Accepted *memory.Folder
	Changes  []Change

	stored  map[string]store.CopiedFile
	journal *store.Journal
}

// Open compares a folder with its accepted copy. It returns nil if there is none.
func Open(w *workspace.Workspace, folder *workspace.Loaded) (*Review, error) {
	journal := w.Journal(folder.Target)
	stored, err := journal.AcceptedFiles()
	if errors.Is(err, store.ErrDamaged) {
		const advice = "To start again from the folder as it is: mnemolint review --accept"
		return nil, fmt.Errorf("%w. %s %s", err, advice, escape.ShellWord(folder.Path))
	}
	if stored == nil {
		return nil, err
	}
	r := compareWith(folder, stored)
	r.journal = journal
	return r, nil
}

// OfSnapshot compares a folder with its snapshot. The result is only for showing: nothing in it can be accepted.
func OfSnapshot(folder *workspace.Loaded, snapshot store.Snapshot) *Review {
	stored := maps.Clone(snapshot.Files)
	for name, file := range snapshot.Files {
		if file.Protected && file.Content == "" {
			delete(stored, name)
		}
	}
	// A file whose text is not known on one side cannot be compared, so it counts as unchanged.
	for _, file := range folder.Model.Targets() {
		old, existed := snapshot.Files[file.Path]
		if existed && (file.Kind == memory.ConflictCopy || old.Protected && old.Content == "") {
			stored[file.Path] = store.CopiedFile{Content: file.Source()}
		}
	}
	return compareWith(folder, stored)
}

func compareWith(folder *workspace.Loaded, stored map[string]store.CopiedFile) *Review {
	// Only the files that differ are parsed again.
	written := store.Contents(stored)
	var removed []string
	for _, file := range folder.Model.Targets() {
		old, existed := stored[file.Path]
		if !existed {
			removed = append(removed, file.Path)
		} else if old.Content == file.Source() {
			delete(written, file.Path)
		}
	}
	accepted := folder.Model.Changed(written, removed)
	changes := compare(accepted, folder.Model)
	for i := range changes {
		changes[i].Folder = folder.Path
	}
	return &Review{Folder: folder, Accepted: accepted, Changes: changes, stored: stored}
}

// AcceptedMode returns the permissions that a file had when it was accepted, or 0 if they were not recorded.
func (r *Review) AcceptedMode(path string) fs.FileMode { return r.stored[path].Mode }

// AcceptAll records a folder as seen. It replaces a damaged copy, but not that of a later release.
func AcceptAll(w *workspace.Workspace, folder *workspace.Loaded) error {
	journal := w.Journal(folder.Target)
	_, err := journal.Accepted()
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return err
	}
	return journal.Accept(copyOf(folder.Model))
}

// copyOf returns the content of each file of a folder. An unreadable file is stored as empty.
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

// Restored returns the folder with some changes taken back, and the edits that keep the accepted copy in step with it.
func (r *Review) Restored(changes ...Change) (*memory.Folder, []store.AcceptedEdit, error) {
	files := filesOf(r.Folder.Model)
	for _, change := range changes {
		file := files[change.Path]
		if file == nil {
			continue
		}
		if file.Source() == "" && (file.Err != nil || file.Kind == memory.ConflictCopy) {
			cause := cmp.Or(file.Err, errors.New("is a conflict copy"))
			return nil, nil, fmt.Errorf("%s %w, so undo could not bring it back; move it away first",
				change.Path, cause)
		}
		old, existed := r.stored[change.oldPath()]
		if existed && old.Content == "" && file.Kind != memory.Index {
			const problem = "%s was empty or unreadable when it was accepted, so there is no text to restore"
			return nil, nil, fmt.Errorf(problem, change.Path)
		}
	}
	restored := r.carry(changes, r.Accepted, r.Folder.Model)
	return restored, r.EditsTo(r.carry(changes, restored, r.Accepted)), nil
}

// EditsTo returns the edits that take the accepted copy to another state.
func (r *Review) EditsTo(accepted *memory.Folder) []store.AcceptedEdit {
	return store.Accepted(store.Contents(r.stored)).EditsTo(copyOf(accepted))
}

// Named returns the changes of the note that the user means by its present or former path, stem or name.
// It returns none for a note that has not changed, and an error if neither state has such a note.
func (r *Review) Named(w *workspace.Workspace, name string) ([]Change, error) {
	paths := map[string]bool{name: true}
	inner, inside := r.Folder.Inner(w.Abs(name))
	if inside {
		paths[inner] = true
	}
	for _, state := range []*memory.Folder{r.Folder.Model, r.Accepted} {
		note, err := w.NoteIn(r.Folder.Changed(state), name)
		if err == nil {
			paths[note.Path] = true
		}
	}
	var found []Change
	for _, change := range r.Changes {
		if paths[change.Path] || paths[change.oldPath()] {
			found = append(found, change)
		}
	}
	if len(found) > 0 || paths[r.Folder.Model.Index.Path] {
		return found, nil
	}
	_, err := w.NoteIn(r.Folder, name)
	return nil, err
}
