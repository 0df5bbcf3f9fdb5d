package steps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// FillHub moves the entries of some notes into a hub. It creates and lists the hub if it is new.
func (builder *Builder) FillHub(step plan.Hub) error {
	hubPath, notes, err := builder.resolveHub(step)
	if err != nil {
		return err
	}
	builder.addToHub(hubPath, step.Description, notes)
	err = builder.Commit()
	if err != nil {
		return err
	}
	err = builder.listHub(builder.Folder.At(hubPath), builder.Folder.At(notes[0].Path))
	if err != nil {
		return err
	}
	var paths []string
	for _, note := range notes {
		paths = append(paths, note.Path)
	}
	_, err = builder.takeOutExcept(hubPath, paths)
	if err != nil {
		return err
	}
	builder.Say(fmt.Sprintf("Listed %s in %s.", wording.Count(len(notes), "note"), hubPath))
	if step.Description != "" {
		return builder.reword(plan.Set{Note: hubPath, Description: step.Description, Hook: step.Description})
	}
	return builder.tendHubs(hubPath)
}

// resolveHub checks a step, and returns the hub's path and the notes to list, each once.
func (builder *Builder) resolveHub(step plan.Hub) (hubPath string, notes []*memory.File, err error) {
	if step.Name == "" || len(step.Notes) == 0 {
		return "", nil, errors.New("a hub needs a section of the index, or else a name and some notes")
	}
	hubPath, err = builder.hubPath(step.Name)
	if err == nil {
		err = CheckWords(step.Description)
	}
	if err == nil {
		err = changeset.CheckAppendable(builder.Folder.Index)
	}
	if err != nil {
		return "", nil, err
	}
	for _, name := range step.Notes {
		note, err := builder.Folder.Note(name)
		switch {
		case err != nil:
			return "", nil, err
		case note.Path == hubPath:
			return "", nil, errors.New("a hub cannot list itself")
		case !slices.Contains(notes, note):
			notes = append(notes, note)
		}
	}
	return hubPath, notes, nil
}

// listHub gives an unlisted hub an entry, beside that of its first note if there is one in the index.
func (builder *Builder) listHub(hub, first *memory.File) error {
	if hub.Listed {
		return nil
	}
	isListed := builder.ListBeside(builder.Pending, first, []writing.EntryText{builder.EntryFor(hub)},
		builder.Folder.Index)
	if isListed {
		return builder.Commit()
	}
	return builder.listAsked(hub)
}

// hubPath returns the path of the hub that a name means, or the path for a new one.
func (builder *Builder) hubPath(name string) (string, error) {
	if len(builder.Folder.Find(name)) == 0 {
		return NewHubPath(name)
	}
	hub, err := builder.Folder.Note(name)
	if err != nil {
		return "", err
	}
	if hub.Entries == nil && !hasOnlyHeadings(hub) {
		return "", fmt.Errorf("%s is an ordinary note, not a hub; choose another name", hub.Path)
	}
	return hub.Path, changeset.CheckAppendable(hub)
}

// NewHubPath returns the file name for a hub that the user has named.
func NewHubPath(name string) (string, error) {
	stem := strings.TrimSuffix(name, ".md")
	err := checkName(strings.TrimPrefix(stem, "MEMORY-"))
	if err != nil {
		return "", err
	}
	if !memory.IsNoteName(stem+".md") || stem == "memory" {
		return "", fmt.Errorf("a file at %s.md would not be a note", stem)
	}
	return stem + ".md", nil
}
