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

// Builder is a change under way. Its Lister is that of the folder as the last Commit left it.
type Builder struct {
	*listing.Lister
	// Pending holds what the next Commit makes.
	Pending *changeset.Set
	// Change holds what the gate must know of all that was done.
	gate.Transition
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
func Begin(lister *listing.Lister) *Builder {
	// The lister may be shared, and the draft notes titles in its own.
	writer := *lister.Writer
	writer.Worded = map[string]writing.EntryText{}
	lister = &listing.Lister{Writer: &writer, RenamedNotes: lister.RenamedNotes}
	change := gate.Transition{
		Before:  lister.Folder,
		After:   lister.Folder,
		Moved:   map[string]string{},
		Excused: map[string]gate.Excuse{},
	}
	return &Builder{Lister: lister, Pending: changeset.New(lister.Folder), Transition: change,
		Origins: map[string]string{}, Imported: map[string]string{},
		withOtherForms: sync.OnceValue(func() map[string]bool { return findOtherForms(change.Before) }),
	}
}

// Say adds a line to the account.
func (builder *Builder) Say(line string) { builder.Account = append(builder.Account, line) }

// Drop records text that is meant to go.
func (builder *Builder) Drop(text string) { builder.Dropped = append(builder.Dropped, text) }

// Copied records that text went from one file to another.
func (builder *Builder) Copied(from, to string) {
	builder.Copies = append(builder.Copies, gate.CopiedText{From: from, To: to})
}

// Derived records that a new note is made of another's text.
func (builder *Builder) Derived(from, to string) {
	builder.Copied(from, to)
	builder.Origins[to] = cmp.Or(builder.Origins[from], from)
}

// Renamed records that a note has a new path.
func (builder *Builder) Renamed(from, to string) {
	builder.Derived(from, to)
	builder.Copies[len(builder.Copies)-1].IsRename = true
}

// NotesMoved records where the links to some notes lead now, by their paths until now: "" for a removed note.
func (builder *Builder) NotesMoved(newPaths map[string]string) {
	for start, now := range builder.Moved {
		next, movesAgain := newPaths[now]
		if movesAgain {
			builder.Moved[start] = next
		}
	}
	for from, to := range newPaths {
		excuse, isExcused := builder.Excused[from]
		if isExcused {
			builder.Excused[to] = excuse
		}
		_, hasLeft := builder.Moved[from]
		if !hasLeft && builder.Before.At(from) != nil {
			builder.Moved[from] = to
		}
	}
}

// Commit makes the changes so far, so that the next ones can refer to new files.
func (builder *Builder) Commit() error {
	if builder.Pending.IsEmpty() {
		return nil
	}
	after, err := builder.Pending.Apply()
	if err == nil {
		builder.Dropped = append(builder.Dropped, builder.Pending.Dropped...)
		builder.ContinueWith(after)
	}
	return err
}

// ContinueWith takes a changed folder as the draft's present state.
func (builder *Builder) ContinueWith(after *memory.Folder) {
	builder.Lister = listing.New(builder.Following(after))
	builder.Pending = changeset.New(after)
	builder.After = after
}

// List gives entries to notes that a step has made, or brought out of retirement.
func (builder *Builder) List(paths ...string) error {
	if builder.Folder.Index.Missing {
		return nil
	}
	listing.AddPlanned(builder.Pending, builder.Plan(listing.Unbounded, true, paths...))
	return builder.Commit()
}

// OpenRewordings returns the rewordings that no later step has seen to.
func (builder *Builder) OpenRewordings() []plan.Step {
	return slices.DeleteFunc(builder.Rewordings, func(step plan.Step) bool {
		_, notes := plan.Command(step)
		note := builder.Folder.At(notes[0])
		set, isSet := step.(plan.Set)
		return note == nil || isSet && note.WholeValue("description") != set.Description
	})
}
