// Package writing words entries, links, headers and names as a folder's owner would.
package writing

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
)

// LargestHub is how many notes a reader can still scan in one list.
const LargestHub = 50

// Settings is what a Writer must know beside the folder.
type Settings struct {
	// Tracked, if set, reports whether git would take in a new file at a path.
	Tracked func(path string) bool
	// Types holds the valid types of note.
	Types []string
	// Ignored, if set, reports whether git ignores a path in the folder. Doubt, if set, says why git could not tell.
	Ignored func(path string) bool
	Doubt   func() error
	// Writable, if set, says why the file at a path must not be edited. Written, if set, says when a file was last changed.
	Writable func(path string) error
	Written  func(*memory.File) time.Time
	// InProject, if set, reports whether the project has a file of this name outside the folder.
	InProject func(fileName string) bool
}

// MayCopy says why text must not go from one path to another: it would enter version control, or git cannot say.
func (s Settings) MayCopy(from, to string) error {
	err := s.MayRename(from, to)
	if err != nil || s.Doubt == nil {
		return err
	}
	return s.Doubt()
}

// MayRename is MayCopy for a file that moves whole. No text enters another file, so only git's own word stops it.
func (s Settings) MayRename(from, to string) error {
	if s.Ignored != nil && s.Ignored(from) && !s.Ignored(to) {
		return fmt.Errorf("git ignores %s but not %s, so the change would publish what it says", from, to)
	}
	return nil
}

// Writer writes in the shapes, names and language of one folder. It is safe for concurrent use.
type Writer struct {
	Folder *memory.Folder
	Settings
	Prose       func() *prose.Notes
	Conventions func() *Conventions
	// Worded holds, by path, words for entries that are better than those which the notes give themselves.
	Worded map[string]EntryText
}

// New returns the writer of a folder.
func New(folder *memory.Folder, settings Settings) *Writer {
	if settings.Types == nil {
		settings.Types = memory.Types()
	}
	return &Writer{
		Folder: folder, Settings: settings, Worded: map[string]EntryText{},
		Prose:       sync.OnceValue(func() *prose.Notes { return prose.Read(folder) }),
		Conventions: sync.OnceValue(func() *Conventions { return conventionsOf(folder) }),
	}
}

// Following returns the writer of the same folder after a change, which leaves its conventions as they were.
func (w *Writer) Following(changed *memory.Folder) *Writer {
	next := New(changed, w.Settings)
	next.Conventions, next.Worded = w.Conventions, w.Worded
	return next
}

// TypeOf returns the type that a note will have once it is fixed.
func (w *Writer) TypeOf(note *memory.File) string {
	written := note.Type()
	if written != "" {
		return cmp.Or(memory.MeantType(written, w.Types), written)
	}
	return w.Folder.TypeFromName(note)
}

// BelongsInIndex picks the notes that must be in sight in every session, since only the index is loaded.
func (w *Writer) BelongsInIndex(note *memory.File) bool {
	noteType := w.TypeOf(note)
	return noteType == "user" || noteType == "feedback"
}
