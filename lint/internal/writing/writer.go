// Package writing formats entries, links, headers and names in a folder's existing style.
package writing

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
)

// LargestHub is the most notes that a generated hub lists, so that it stays easy to scan.
const LargestHub = 50

// Settings holds the config values and callbacks that a Writer needs.
type Settings struct {
	// Tracked, if set, reports whether a new file at a path would be in a repository and not ignored by git.
	Tracked func(path string) bool
	// Types holds the valid types of note.
	Types []string
	// Ignored, if set, reports whether git ignores a path in the folder. Doubt, if set, returns
	// an error if git cannot list ignored files.
	Ignored func(path string) bool
	Doubt   func() error
	// Writable, if set, returns an error for a file that must not be edited. Written, if set,
	// returns when a file was last changed.
	Writable func(path string) error
	Written  func(*memory.File) time.Time
	// InProject, if set, reports whether the project has a file of this name outside the folder.
	InProject func(fileName string) bool
}

// MayCopy returns an error if copying text between two paths would put git-ignored text into a
// tracked file, or if git cannot tell.
func (s Settings) MayCopy(from, to string) error {
	err := s.MayRename(from, to)
	if err != nil || s.Doubt == nil {
		return err
	}
	return s.Doubt()
}

// MayRename is like MayCopy, for a file that moves whole. It allows the move if git cannot tell,
// since no text enters another file.
func (s Settings) MayRename(from, to string) error {
	if s.Ignored != nil && s.Ignored(from) && !s.Ignored(to) {
		return fmt.Errorf("git ignores %s but not %s, so the change would publish what it says", from, to)
	}
	return nil
}

// Writer formats new text in the style and language of one folder. It is safe for concurrent use.
type Writer struct {
	Folder *memory.Folder
	Settings
	Prose       func() *prose.Notes
	Conventions func() *Conventions
	// Worded holds entry texts by note path. They override the text that would be generated from the note.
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

// Following returns a writer for a changed state of the same folder. It keeps the conventions already detected.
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

// BelongsInIndex reports whether a note should be listed in the index itself and not in a hub,
// because every session needs it.
func (w *Writer) BelongsInIndex(note *memory.File) bool {
	noteType := w.TypeOf(note)
	return noteType == "user" || noteType == "feedback"
}
