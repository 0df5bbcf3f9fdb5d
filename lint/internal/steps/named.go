package steps

import (
	"strings"

	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// The methods in this file look up the notes that a step names, and pass them on.

// LinkNamed carries out a link step.
func (builder *Builder) LinkNamed(step plan.Link) error {
	note, other, err := builder.twoNotes(step.Note, step.To)
	if err != nil {
		return err
	}
	return builder.Link(note, other)
}

// MergeNamed carries out a merge step.
func (builder *Builder) MergeNamed(step plan.Merge) error {
	note, into, err := builder.twoNotes(step.Note, step.Into)
	if err != nil {
		return err
	}
	return builder.Merge(note, into)
}

// SplitNamed carries out a split step.
func (builder *Builder) SplitNamed(step plan.Split) error {
	note, err := builder.Folder.Note(step.Note)
	if err != nil {
		return err
	}
	return builder.splitAt(note, step)
}

// MoveNamed carries out a mv step.
func (builder *Builder) MoveNamed(step plan.Move) error {
	note, err := builder.Folder.Note(step.Note)
	if err != nil {
		return err
	}
	return builder.moveTo(note, step.To)
}

// RemoveNamed carries out a rm step.
func (builder *Builder) RemoveNamed(step plan.Remove) error {
	note, err := builder.Folder.Note(step.Note)
	if err != nil {
		return err
	}
	return builder.Remove(step.Unlink, note)
}

func (builder *Builder) twoNotes(firstName, secondName string) (first, second *memory.File, err error) {
	first, err = builder.Folder.Note(firstName)
	if err != nil {
		return nil, nil, err
	}
	second, err = builder.Folder.Note(secondName)
	return first, second, err
}

// noteOrIndex returns the note with a given name, or the index if the name is MEMORY.md.
func (builder *Builder) noteOrIndex(name string) (*memory.File, error) {
	index := builder.Folder.Index
	if strings.EqualFold(name, index.Path) && !index.Missing {
		return index, nil
	}
	return builder.Folder.Note(name)
}

// notesAt returns the present version of the notes at some paths.
func (builder *Builder) notesAt(paths []string) []*memory.File {
	notes := make([]*memory.File, len(paths))
	for i, path := range paths {
		notes[i] = builder.Folder.At(path)
	}
	return notes
}
