package steps

import (
	"strings"

	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// The methods in this file look up the notes that a step names, and pass them on.

// LinkNamed carries out a link step.
func (d *Draft) LinkNamed(step plan.Link) error {
	note, other, err := d.twoNotes(step.Note, step.To)
	if err != nil {
		return err
	}
	return d.Link(note, other)
}

// MergeNamed carries out a merge step.
func (d *Draft) MergeNamed(step plan.Merge) error {
	note, into, err := d.twoNotes(step.Note, step.Into)
	if err != nil {
		return err
	}
	return d.Merge(note, into)
}

// SplitNamed carries out a split step.
func (d *Draft) SplitNamed(step plan.Split) error {
	note, err := d.Folder.Note(step.Note)
	if err != nil {
		return err
	}
	return d.splitAt(note, step)
}

// MoveNamed carries out a mv step.
func (d *Draft) MoveNamed(step plan.Move) error {
	note, err := d.Folder.Note(step.Note)
	if err != nil {
		return err
	}
	return d.moveTo(note, step.To)
}

// RemoveNamed carries out a rm step.
func (d *Draft) RemoveNamed(step plan.Remove) error {
	note, err := d.Folder.Note(step.Note)
	if err != nil {
		return err
	}
	return d.Remove(step.Unlink, note)
}

func (d *Draft) twoNotes(firstName, secondName string) (first, second *memory.File, err error) {
	first, err = d.Folder.Note(firstName)
	if err != nil {
		return nil, nil, err
	}
	second, err = d.Folder.Note(secondName)
	return first, second, err
}

// noteOrIndex is for the steps that may edit the index too.
func (d *Draft) noteOrIndex(name string) (*memory.File, error) {
	index := d.Folder.Index
	if strings.EqualFold(name, index.Path) && !index.Missing {
		return index, nil
	}
	return d.Folder.Note(name)
}

// notesAt returns the present version of the notes at some paths.
func (d *Draft) notesAt(paths []string) []*memory.File {
	notes := make([]*memory.File, len(paths))
	for i, path := range paths {
		notes[i] = d.Folder.At(path)
	}
	return notes
}
