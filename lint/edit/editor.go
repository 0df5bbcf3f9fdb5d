package edit

import (
	"sync"

	"mnemolint/lint/internal/hubs"
	"mnemolint/lint/internal/listing"
	"mnemolint/lint/internal/steps"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/prose"
)

// Editor formats entries and links in a folder's existing style. It is safe for concurrent use.
type Editor struct {
	Options
	lister *listing.Lister
	names  func() *writing.Namer
}

// Options tunes an Editor. The zero value is ready for use.
type Options struct {
	// Types holds the valid types of note, if they are more than Claude Code's.
	Types []string
	// Prose is the folder's text analysis, if the caller has one to share.
	Prose *prose.Notes
	// Ignored reports whether the file at a path in the folder is kept out of
	// version control. Nothing of such a file is copied into one that is not.
	Ignored func(path string) bool
	// Doubt, if set, returns an error if git cannot list ignored files. No text is then copied between files.
	Doubt func() error
}

// NewEditor returns an editor for a folder.
func NewEditor(folder *memory.Folder, options Options) *Editor {
	writer := writing.New(folder, writing.Settings{
		Types: options.Types, Ignored: options.Ignored, Doubt: options.Doubt,
	})
	if options.Prose != nil {
		writer.Prose = func() *prose.Notes { return options.Prose }
	}
	options.Types = writer.Types
	options.Prose = writer.Prose()
	return &Editor{
		options, listing.New(writer), sync.OnceValue(func() *writing.Namer { return writing.NewNamer(folder) }),
	}
}

// PlannedEntry says how an unlisted note is to be listed, or why it cannot be.
type PlannedEntry struct {
	Note   *memory.File
	Advice string
	// In is the index or the hub to edit. The last of Edits is the entry's line, and any before it open a new list.
	In    *memory.File
	Edits []Edit
	// Own is false if the edits belong to another entry: that of a hub that lists the note, or a
	// broken entry that pointed to this note.
	Own      bool
	Obstacle string
	// NoRoom is set if the obstacle is only that the index is full.
	NoRoom bool
}

// Successor is an unlisted note that a broken entry probably pointed to before the note was moved or renamed.
type Successor struct {
	Note *memory.File
	// In is the index or hub that has the entry, and Entry its link.
	In    *memory.File
	Entry memory.Link
	// Sure is set if the note is the only one with the entry's file name.
	Sure bool
	// Edits point the entry at the note.
	Edits []Edit
}

// PlanEntries plans for all unlisted notes at once. It leaves a tenth of the index for what Claude writes next.
func (e *Editor) PlanEntries() []PlannedEntry {
	return convert(e.lister.Plan(0.9, false), func(p listing.PlannedEntry) PlannedEntry {
		return PlannedEntry{p.Note, p.Advice, p.In, outward(p.Edits), p.Own, p.Obstacle, p.NoRoom}
	})
}

// Successors returns the broken entries that seem to point to an unlisted note's old name.
func (e *Editor) Successors() []Successor {
	return convert(e.lister.RenamedNotes(), func(r listing.Renamed) Successor {
		return Successor{r.Note, r.In, r.Entry, r.Sure, outward(r.Edits)}
	})
}

// LinkText returns a link from one note to another, in the form that the folder uses.
func (e *Editor) LinkText(from, to *memory.File) string { return e.lister.LinkText(from, to) }

// Groups returns the notes that could move into hubs, grouped by subject. It considers notes that
// are in the index or still unlisted.
func (e *Editor) Groups() []prose.Group { return hubs.Groups(e.lister.Writer) }

// DraftSplit builds a proposed split of at most five parts from the valid cuts among places,
// which are ordered strongest first.
func (e *Editor) DraftSplit(note *memory.File, places []memory.Span) (plan.Split, bool) {
	step := steps.DraftSplit(e.lister.Writer, note, places, e.names().Fork())
	return step, len(step.Parts) > 0
}

// DraftDescription proposes a description from a note's first sentence, or returns "".
func (e *Editor) DraftDescription(note *memory.File) string {
	return writing.Summarize(note, memory.Span{Start: note.Frontmatter.End, End: len(note.Text)}).Description()
}

// CanSetFields reports whether a plan.Set could write into a note's frontmatter.
func CanSetFields(note *memory.File) bool {
	return Obstacle(note) == nil && writing.HasSoundFrontmatter(note)
}
