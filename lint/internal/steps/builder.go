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

// Builder accumulates the effects of steps on a folder, in memory. Its Lister reflects the folder
// as of the last Commit.
type Builder struct {
	*listing.Lister
	// Pending holds the edits that the next Commit applies.
	Pending *changeset.Set
	// Transition records everything that the gate needs to check the result.
	gate.Transition
	// Origins maps each new path to the original path of the note whose modification time and permissions it inherits.
	Origins map[string]string
	// Imported gives, for each imported note, the path that it came from.
	Imported map[string]string
	// Created holds the paths of the notes that were split off. Account holds the lines that
	// describe the change to the user.
	Created, Account []string
	// Rewordings are suggested steps for replacing the names and descriptions that mnemolint generated.
	Rewordings     []plan.Step
	withOtherForms func() map[string]bool
	// IdleComments, if set, returns a file's ignore comments that hide no finding.
	IdleComments func(folder *memory.Folder, path string) []memory.Span
}

// Begin returns a builder with no changes yet.
func Begin(lister *listing.Lister) *Builder {
	// Copy the writer, since the lister may be shared and the builder stores entry texts in it.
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

// Say adds a line to the description of the change.
func (builder *Builder) Say(line string) { builder.Account = append(builder.Account, line) }

// Drop records that some text is removed on purpose, so that the gate allows its loss.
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

// NotesMoved records that some notes have moved. newPaths maps each previous path to the new one,
// or to "" for a removed note.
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

// Commit applies the pending edits in memory, so that later edits can refer to the result.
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

// ContinueWith makes a changed folder the builder's current state.
func (builder *Builder) ContinueWith(after *memory.Folder) {
	builder.Lister = listing.New(builder.Following(after))
	builder.Pending = changeset.New(after)
	builder.After = after
}

// List adds index entries for notes that a step has created, or moved out of the archive.
func (builder *Builder) List(paths ...string) error {
	if builder.Folder.Index.Missing {
		return nil
	}
	listing.AddPlanned(builder.Pending, builder.Plan(listing.Unbounded, true, paths...))
	return builder.Commit()
}

// OpenRewordings returns the suggested rewordings that later steps have not made obsolete.
func (builder *Builder) OpenRewordings() []plan.Step {
	return slices.DeleteFunc(builder.Rewordings, func(step plan.Step) bool {
		_, notes := plan.Command(step)
		note := builder.Folder.At(notes[0])
		set, isSet := step.(plan.Set)
		return note == nil || isSet && note.WholeValue("description") != set.Description
	})
}
