package edit

import (
	"cmp"
	"sync"

	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
)

// Editor writes in a folder as its owner would: in the folder's own shapes, names and language.
type Editor struct {
	folder *memory.Folder
	Options
	habits     func() *habits
	successors func() []Successor
	// leads holds the heading of each note that was just split off, by its path. It is a better title than the name.
	leads map[string]string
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
}

// NewEditor returns an editor for a folder. It is safe for concurrent use.
func NewEditor(folder *memory.Folder, options Options) *Editor {
	e := &Editor{folder: folder, Options: options}
	if e.Types == nil {
		e.Types = memory.Types()
	}
	if e.Prose == nil {
		e.Prose = prose.Read(folder)
	}
	e.habits = sync.OnceValue(func() *habits { return habitsOf(folder) })
	e.successors = sync.OnceValue(e.findSuccessors)
	return e
}

// publishes reports whether text that goes from one path to another would enter version control.
func (e *Editor) publishes(from, to string) bool {
	return e.Ignored != nil && e.Ignored(from) && !e.Ignored(to)
}

// typeOf returns the type that the note will have once it is fixed.
func (e *Editor) typeOf(note *memory.File) string {
	if written := note.Type(); written != "" {
		return cmp.Or(memory.MeantType(written, e.Types), written)
	}
	return e.folder.TypeFromName(note)
}

// belongsInIndex picks the notes that must be in sight in every session, since only the index is loaded.
func (e *Editor) belongsInIndex(note *memory.File) bool {
	noteType := e.typeOf(note)
	return noteType == "user" || noteType == "feedback"
}

// largestHub is how many notes a reader can still scan in one list.
const largestHub = 50
