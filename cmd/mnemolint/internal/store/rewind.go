package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// fileState is what is at a path.
type fileState struct {
	content  string
	exists   bool
	mode     fs.FileMode
	modified time.Time
}

func (s fileState) is(content []byte, absent bool) bool {
	return s.exists != absent && s.content == string(content)
}

// rewinding takes records back in memory, each on the files as the last one left them.
type rewinding struct {
	force          bool
	start, now     map[string]fileState
	conflictCopies []string
}

// read refuses a path that has become a link or leads through one, since a write there could land anywhere.
func (w *rewinding) read(path string, r *record) (fileState, error) {
	if state, known := w.now[path]; known {
		return state, nil
	}
	var state fileState
	info, err := os.Lstat(path)
	switch {
	case vfs.Resolve(filepath.Dir(path)) != filepath.Dir(path), err == nil && !info.Mode().IsRegular():
		return state, &Error{Path: path, Cause: errors.New("it is no longer a plain file in a plain directory, so undo leaves it alone")}
	case err == nil && !isOtherSpelling(path, r):
		content, err := os.ReadFile(path)
		if err != nil {
			return state, &Error{Path: path, Cause: bare(err)}
		}
		state = fileState{string(content), true, info.Mode().Perm(), info.ModTime()}
	}
	w.start[path], w.now[path] = state, state
	return state, nil
}

// isOtherSpelling reports whether, after a rename of letter case alone, a path only opens the file of the other name.
func isOtherSpelling(path string, r *record) bool {
	if !slices.ContainsFunc(r.Files, func(file recordedFile) bool { return SameButForCase(string(file.Path), path) }) {
		return false
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == filepath.Base(path) })
}

// rewind returns the writes that take back one record. A file that is back already needs none.
func (w *rewinding) rewind(r *record) ([]Write, error) {
	isBack := true
	for _, file := range r.Files {
		now, err := w.read(string(file.Path), r)
		if err != nil {
			return nil, err
		}
		isBack = isBack && file.isTakenBack(now)
	}
	if isBack {
		return nil, nil
	}
	wanted := map[string]fileState{}
	for _, file := range slices.SortedStableFunc(slices.Values(r.Files), func(a, b recordedFile) int { return len(a.From) - len(b.From) }) {
		path, now := string(file.Path), w.now[string(file.Path)]
		if now.is(file.Before, file.Created) || restore(file, now, wanted) {
			continue
		}
		if !w.force {
			cause := fmt.Errorf("it has changed since %q, and undo would lose that; undo --force restores the old text, and keeps the newer as a conflict copy", r.Command)
			return nil, &Error{Path: path, Cause: cause}
		}
		if wanted[path] = file.stateBefore(now); now.exists {
			copyPath := withExtension(path, ".conflict-"+strings.ToLower(r.ID)+filepath.Ext(path))
			wanted[copyPath], w.conflictCopies = now, append(w.conflictCopies, copyPath)
		}
	}
	writes := writesBetween(w.now, wanted)
	maps.Copy(w.now, wanted)
	return writes, nil
}

func (f recordedFile) stateBefore(now fileState) fileState {
	modified := f.Modified
	if now.exists {
		modified = JustAfter(now.modified)
	}
	return fileState{string(f.Before), !f.Created, f.Mode, modified}
}

// restore puts into wanted a file as it was, with any later work on other lines. It reports whether it could.
func restore(file recordedFile, now fileState, wanted map[string]fileState) bool {
	path, before := string(file.Path), file.stateBefore(now)
	if now.exists != file.Deleted && (file.Deleted || hash(now.content) == file.After) {
		wanted[path] = before
		return true
	}
	if !now.exists || file.Deleted || !file.hasText() {
		return false
	}
	// Work on a note that was renamed goes back to its old name, if it is still that note.
	home, goal := path, before
	if file.Created {
		home = string(file.From)
		if goal = wanted[home]; !goal.exists || !keepsMost(string(file.Text), now.content) {
			return false
		}
		goal.modified = JustAfter(now.modified)
	}
	var merged bool
	if goal.content, merged = Merge(string(file.Text), now.content, goal.content); merged {
		wanted[path] = before
		wanted[home] = goal
	}
	return merged
}

// net returns the writes from the files as they are to how all the records leave them.
func (w *rewinding) net() []Write { return writesBetween(w.start, w.now) }

func writesBetween(now, wanted map[string]fileState) []Write {
	var writes []Write
	for _, path := range slices.Sorted(maps.Keys(wanted)) {
		if from, to := now[path], wanted[path]; from.exists != to.exists || from.content != to.content {
			writes = append(writes, Write{Path: path, Before: from.content, After: to.content, Create: !from.exists, Delete: !to.exists, Mode: to.mode, Modified: to.modified})
		}
	}
	return writes
}

// isTakenBack reports whether a file lacks the change, though it may hold later work.
func (f recordedFile) isTakenBack(now fileState) bool {
	switch {
	case now.is(f.Before, f.Created):
		return true
	case !now.exists || f.Created:
		return false
	case f.Deleted:
		return keepsMost(string(f.Before), now.content)
	}
	return f.hasText() && lacksChange(string(f.Before), string(f.Text), now.content)
}
