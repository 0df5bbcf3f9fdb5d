package edit

import (
	"maps"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/hubs"
	"mnemolint/lint/internal/steps"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Reshaping is the outcome, in memory, of one of an Editor's commands.
type Reshaping struct {
	// Folder is the folder afterwards; Difference gives the files to write.
	Folder *memory.Folder
	// Moved gives the new path of a note that was renamed or merged.
	Moved map[string]string
	// Created holds the paths of the notes that were split off, in their order in the parent.
	Created []string
	// Account holds the lines that describe the change to the user.
	Account []string
}

func (e *Editor) reshape(step func(*steps.Builder) error, notes ...*memory.File) (*Reshaping, error) {
	if err := changeset.CheckCurrent(e.lister.Folder, notes...); err != nil {
		return nil, err
	}
	builder := steps.Begin(e.lister)
	if err := step(builder); err != nil {
		return nil, err
	}
	if err := builder.Commit(); err != nil {
		return nil, err
	}
	if err := builder.Check(builder.Settings, nil); err != nil {
		return nil, err
	}
	maps.DeleteFunc(builder.Moved, func(_, now string) bool { return now == "" })
	return &Reshaping{builder.Folder, builder.Moved, builder.Created, builder.Account}, nil
}

// Link adds a link to a note.
//
// Deprecated: use lint.Linter.Apply, which also holds the change to the rules.
func (e *Editor) Link(note, other *memory.File) (*Reshaping, error) {
	return e.reshape(func(builder *steps.Builder) error { return builder.Link(note, other) }, note, other)
}

// Split starts a new note at each cut.
//
// Deprecated: use lint.Linter.Apply, which also holds the change to the rules.
func (e *Editor) Split(note *memory.File, cuts []Cut) (*Reshaping, error) {
	inner := convert(cuts, func(cut Cut) steps.Cut { return steps.Cut{Offset: cut.Offset, Name: cut.Name} })
	return e.reshape(func(builder *steps.Builder) error { return builder.Split(note, inner) }, note)
}

// Merge appends a note to another.
//
// Deprecated: use lint.Linter.Apply, which also holds the change to the rules.
func (e *Editor) Merge(note, into *memory.File) (*Reshaping, error) {
	return e.reshape(func(builder *steps.Builder) error { return builder.Merge(note, into) }, note, into)
}

// Move renames a note to another path in the folder.
//
// Deprecated: use lint.Linter.Apply, which also holds the change to the rules.
func (e *Editor) Move(note *memory.File, to string) (*Reshaping, error) {
	return e.reshape(func(builder *steps.Builder) error { return builder.Move(note, to) }, note)
}

// Remove deletes a note. With unlink, the links to it become plain text.
//
// Deprecated: use lint.Linter.Apply, which also holds the change to the rules.
func (e *Editor) Remove(note *memory.File, unlink bool) (*Reshaping, error) {
	return e.reshape(func(builder *steps.Builder) error { return builder.Remove(unlink, note) }, note)
}

// MoveSection moves a section of the index into a hub.
//
// Deprecated: use lint.Linter.Apply, which also holds the change to the rules.
func (e *Editor) MoveSection(heading string) (*Reshaping, error) {
	return e.reshape(func(builder *steps.Builder) error { return hubs.Hub(builder, plan.Hub{Section: heading}) })
}

// Fit lists every note, and makes room in the index.
//
// Deprecated: use lint.Linter.Apply, which also holds the change to the rules.
func (e *Editor) Fit() (*Reshaping, error) {
	return e.reshape(hubs.Fit)
}

// Cut is where a new note starts.
type Cut struct {
	// Offset is in the note's Text.
	Offset int
	// Name is the stem of the new note's file. If empty, it is generated from the part's text.
	Name string
}

// CutsAt converts the starts of a note's later facts into cuts. It prefers starts at the beginning of a line. If there
// are none, it returns cuts within lines, and wholeLines is false.
func CutsAt(note *memory.File, starts []memory.Span) (cuts []Cut, wholeLines bool) {
	found, wholeLines := steps.CutsAt(note, starts)
	return convert(found, func(cut steps.Cut) Cut { return Cut{cut.Offset, cut.Name} }), wholeLines
}
