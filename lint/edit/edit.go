// Package edit gives rules the byte edits that their fixes are made of, and
// changes a memory folder in memory. It writes nothing to disk.
package edit

import (
	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/gate"
	"mnemolint/lint/internal/listing"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// Edit replaces a span of a file's Text.
type Edit struct {
	Span memory.Span
	Text string
}

// Change is the old and new content of one file, secrets included.
type Change struct {
	Path          string
	Before, After string
	// Created is set if the file did not exist before, and Deleted if it does not exist after. A
	// rename is one deletion and one creation.
	Created, Deleted bool
}

// Room is the index's budget, and how much the index would grow if its inexact links were made exact.
type Room struct {
	memory.Budget
	linkGrowth int
}

// ExactLinksFit reports whether the loaded part of the index would still fit if its inexact links were made exact.
func (r Room) ExactLinksFit() bool { return r.LoadedUnits+r.linkGrowth <= memory.MaxIndexUnits }

// Insert returns the edit that adds text at offset.
func Insert(offset int, text string) Edit { return Edit(changeset.Insert(offset, text)) }

// Difference returns the files that differ between two states of a folder, sorted by path.
func Difference(before, after *memory.Folder) []Change {
	return convert(changeset.Difference(before, after), func(change changeset.FileChange) Change {
		return Change(change)
	})
}

// Obstacle returns an error if a file must not be edited.
func Obstacle(file *memory.File) error { return changeset.Obstacle(file) }

// Validate returns an error if the edits cannot be applied to a file in the order given.
func Validate(file *memory.File, edits []Edit) error { return changeset.Validate(file, inward(edits)) }

// Comment returns the edit that adds an HTML comment to the line that holds offset, or, if that
// is negative, as the last line.
func Comment(file *memory.File, offset int, text string) (Edit, error) {
	comment, err := changeset.Comment(file, offset, text)
	return Edit(comment), err
}

// OwnLine returns the line that holds a link, with its newline, and reports whether that line can be removed safely.
func OwnLine(file *memory.File, link memory.Link) (memory.Span, bool) {
	return outline.OwnLine(file, link)
}

// SetType returns the edits that give a note a type that it lacks, or none where the result might not be valid YAML.
func SetType(note *memory.File, noteType string) []Edit {
	return outward(writing.SetType(note, noteType))
}

// QuoteValue returns the insertions that make a YAML string of the text in span.
func QuoteValue(note *memory.File, span memory.Span) []Edit {
	return outward(writing.QuoteValue(note, span))
}

// ExactTarget returns what to write in place of a link's target so that it leads exactly to a
// note, or "" if nothing can.
func ExactTarget(folder *memory.Folder, from *memory.File, link memory.Link, to *memory.File) string {
	return writing.ExactTarget(folder, from, link, to)
}

// MeasureRoom measures a folder's index.
func MeasureRoom(folder *memory.Folder) Room {
	return Room{folder.Budget(), listing.LinkGrowth(folder)}
}

// Changeset is a group of changes to the files of one folder, which are applied together or not at all.
type Changeset struct {
	folder *memory.Folder
	set    *changeset.Set
}

// New returns a changeset that changes nothing yet.
func New(folder *memory.Folder) *Changeset {
	return &Changeset{folder: folder, set: changeset.New(folder)}
}

// Edit adds edits to a file, in any order. Editing a missing index creates it.
func (c *Changeset) Edit(file *memory.File, edits ...Edit) { c.set.Edit(file, inward(edits)...) }

// Create adds a new file.
func (c *Changeset) Create(path, source string) { c.set.Create(path, source) }

// Delete removes a file.
func (c *Changeset) Delete(file *memory.File) { c.set.Delete(file) }

// Rename moves a file, with its edits, to another path in the folder.
func (c *Changeset) Rename(file *memory.File, path string) { c.set.Rename(file, path) }

// Apply returns the folder with the changes applied. It fails if edits overlap, a path is taken, a file is stale or no
// longer parses, or the index would exceed its limit.
func (c *Changeset) Apply() (*memory.Folder, error) {
	after, err := c.set.Apply()
	if err != nil {
		return nil, err
	}
	return after, gate.CheckLoads(c.folder, after)
}

// convert maps a slice of internal values to the released types, which must stay declared in this package.
func convert[From, To any](items []From, one func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, one(item))
	}
	return converted
}

func inward(edits []Edit) []changeset.Edit {
	return convert(edits, func(e Edit) changeset.Edit { return changeset.Edit(e) })
}

func outward(edits []changeset.Edit) []Edit {
	return convert(edits, func(e changeset.Edit) Edit { return Edit(e) })
}
