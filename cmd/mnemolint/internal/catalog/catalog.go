// Package catalog lays a folder out for reading: one line or one block for each note, with notes
// on one subject together.
package catalog

import (
	"slices"
	"time"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
)

// The values of Note.Sight, which says where a note's entry is.
const (
	InIndex  = "index"
	InHub    = "hub"
	PastCut  = "cut"
	Unlisted = "none"
)

// Sights returns the values of Note.Sight.
func Sights() []string { return []string{InIndex, InHub, PastCut, Unlisted} }

// Catalog is the live notes of a folder in reading order. Its JSON form is documented in docs/reading.md.
type Catalog struct {
	Version int    `json:"version"`
	Notes   []Note `json:"notes"`

	folder   *workspace.Loaded
	analysis *prose.Notes
}

// Note is one row of a catalog.
type Note struct {
	Path        string `json:"path"`
	Type        string `json:"type"`
	Description string `json:"description"`
	Date        string `json:"date"`
	Bytes       int    `json:"bytes"`
	Sight       string `json:"sight"`

	file    *memory.File
	entries []edit.Entry
}

// Filter chooses notes. An empty field chooses all.
type Filter struct {
	Types, Sights []string
	Notes         []*memory.File
}

func (f Filter) takes(note Note) bool {
	return allows(f.Types, note.Type) && allows(f.Sights, note.Sight) && allows(f.Notes, note.file)
}

func allows[T comparable](chosen []T, value T) bool {
	return len(chosen) == 0 || slices.Contains(chosen, value)
}

// New lists the live notes of a folder that pass a filter.
func New(folder *workspace.Loaded, filter Filter) *Catalog {
	c := &Catalog{Version: 1, Notes: []Note{}, folder: folder, analysis: prose.Read(folder.Model)}
	entries := edit.Entries(folder.Model)
	budget := folder.Model.Budget()
	unreachable := map[*memory.File]bool{}
	for _, file := range slices.Concat(budget.Lost, budget.Hidden) {
		unreachable[file] = true
	}
	for _, file := range c.analysis.BySubject() {
		note := Note{
			Path:        file.Path,
			Type:        file.Type(),
			Description: display.Description(file),
			Bytes:       len(file.Source()),
			Sight:       sightOf(entries[file], unreachable[file]),
			file:        file,
			entries:     entries[file],
		}
		if filter.takes(note) {
			changed, _ := folder.Witness.LastChange(file)
			note.Date = changed.Format(time.DateOnly)
			c.Notes = append(c.Notes, note)
		}
	}
	return c
}

// sightOf returns the most visible place among a note's entries. unreachable is set if no loaded entry leads to the
// note, even through a hub.
func sightOf(entries []edit.Entry, unreachable bool) string {
	isLoaded := func(entry edit.Entry) bool { return entry.Loaded }
	switch {
	case len(entries) == 0:
		return Unlisted
	case slices.ContainsFunc(entries, isLoaded):
		return InIndex
	case entries[0].In.Kind == memory.Index && unreachable:
		return PastCut
	}
	return InHub
}
