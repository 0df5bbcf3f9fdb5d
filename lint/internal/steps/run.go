package steps

import (
	"fmt"
	"strings"

	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Run carries out a step on notes.
func (d *Draft) Run(step plan.Step) error {
	switch s := step.(type) {
	case plan.Link:
		return d.onTwo(s.Note, s.To, d.Link)
	case plan.Merge:
		return d.onTwo(s.Note, s.Into, d.Merge)
	case plan.Split:
		return d.on(s.Note, func(note *memory.File) error { return d.splitAt(note, s) })
	case plan.Move:
		return d.on(s.Note, func(note *memory.File) error { return d.moveTo(note, s.To) })
	case plan.Remove:
		return d.on(s.Note, func(note *memory.File) error { return d.Remove(note, s.Unlink) })
	case plan.Set:
		return d.on(s.Note, func(note *memory.File) error { return d.set(note, s) })
	case plan.Retire:
		return d.on(s.Note, func(note *memory.File) error { return d.retire(note, s.By) })
	case plan.Hub:
		return d.fillHub(s)
	case plan.Replace:
		return d.replace(s)
	case plan.Keep:
		return d.keep(s)
	}
	return fmt.Errorf("%T is no step", step)
}

func (d *Draft) on(name string, do func(*memory.File) error) error {
	note, err := d.Folder.Note(name)
	if err != nil {
		return err
	}
	return do(note)
}

func (d *Draft) onTwo(first, second string, do func(first, second *memory.File) error) error {
	return d.on(first, func(note *memory.File) error {
		return d.on(second, func(other *memory.File) error { return do(note, other) })
	})
}

// noteOrIndex is for the steps that may edit the index too.
func (d *Draft) noteOrIndex(name string) (*memory.File, error) {
	if index := d.Folder.Index; strings.EqualFold(name, index.Path) && !index.Missing {
		return index, nil
	}
	return d.Folder.Note(name)
}
