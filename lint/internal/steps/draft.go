// Package steps carries out each step on notes, in memory.
package steps

import (
	"cmp"
	"slices"
	"sync"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/gate"
	"mnemolint/lint/internal/listing"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Draft is a change under way. Its Lister is that of the folder as the last Commit left it.
type Draft struct {
	*listing.Lister
	// Changes holds what the next Commit makes.
	Changes *changeset.Set
	// Change holds what the gate must know of all that was done.
	gate.Change
	// Origins gives, for each new path, the path at the start of the note whose age and permissions it takes.
	Origins map[string]string
	// Imported gives, for each imported note, the path that it came from.
	Imported map[string]string
	// Created holds the notes that were split off. Account says in a few lines what was done.
	Created, Account []string
	// Rewordings are the steps by which a reader would replace the words that were made up.
	Rewordings     []plan.Step
	withOtherForms func() map[string]bool
	// IdleComments, if set, returns those of a file's ignore comments that hide nothing.
	IdleComments func(folder *memory.Folder, path string) []memory.Span
}

// Begin returns a draft that changes nothing yet.
func Begin(lister *listing.Lister) *Draft {
	// The lister may be shared, and the draft notes titles in its own.
	writer := *lister.Writer
	writer.Worded, lister = map[string]writing.Entry{}, &listing.Lister{Writer: &writer, RenamedNotes: lister.RenamedNotes}
	change := gate.Change{Before: lister.Folder, After: lister.Folder, Moved: map[string]string{}, Excused: map[string]gate.Excuse{}}
	return &Draft{Lister: lister, Changes: changeset.New(lister.Folder), Change: change, Origins: map[string]string{}, Imported: map[string]string{},
		withOtherForms: sync.OnceValue(func() map[string]bool { return findOtherForms(change.Before) }),
	}
}

// Say adds a line to the account.
func (d *Draft) Say(line string) { d.Account = append(d.Account, line) }

// Drop records text that is meant to go.
func (d *Draft) Drop(text string) { d.Dropped = append(d.Dropped, text) }

// Copied records that text went from one file to another.
func (d *Draft) Copied(from, to string) { d.Copies = append(d.Copies, gate.Copy{From: from, To: to}) }

// Derived records that a new note is made of another's text.
func (d *Draft) Derived(from, to string) {
	d.Copied(from, to)
	d.Origins[to] = cmp.Or(d.Origins[from], from)
}

// Renamed records that a note has a new path.
func (d *Draft) Renamed(from, to string) {
	d.Derived(from, to)
	d.Copies[len(d.Copies)-1].IsRename = true
}

// NotesMoved records where the links to some notes lead now, by their paths until now: "" for a removed note.
func (d *Draft) NotesMoved(newPaths map[string]string) {
	for start, now := range d.Moved {
		next, movesAgain := newPaths[now]
		if movesAgain {
			d.Moved[start] = next
		}
	}
	for from, to := range newPaths {
		excuse, isExcused := d.Excused[from]
		if isExcused {
			d.Excused[to] = excuse
		}
		_, hasLeft := d.Moved[from]
		if !hasLeft && d.Before.At(from) != nil {
			d.Moved[from] = to
		}
	}
}

// Commit makes the changes so far, so that the next ones can refer to new files.
func (d *Draft) Commit() error {
	if d.Changes.IsEmpty() {
		return nil
	}
	after, err := d.Changes.Apply()
	if err == nil {
		d.Dropped = append(d.Dropped, d.Changes.Dropped...)
		d.ContinueWith(after)
	}
	return err
}

// ContinueWith takes a changed folder as the draft's present state.
func (d *Draft) ContinueWith(after *memory.Folder) {
	d.Lister, d.Changes, d.After = listing.New(d.Following(after)), changeset.New(after), after
}

// List gives entries to notes that a step has made, or brought out of retirement.
func (d *Draft) List(paths ...string) error {
	if d.Folder.Index.Missing {
		return nil
	}
	listing.AddPlanned(d.Changes, d.Plan(listing.Unbounded, true, paths...))
	return d.Commit()
}

// OpenRewordings returns the rewordings that no later step has seen to.
func (d *Draft) OpenRewordings() []plan.Step {
	return slices.DeleteFunc(d.Rewordings, func(step plan.Step) bool {
		_, notes := plan.Command(step)
		note := d.Folder.At(notes[0])
		set, isSet := step.(plan.Set)
		return note == nil || isSet && note.WholeValue("description") != set.Description
	})
}
