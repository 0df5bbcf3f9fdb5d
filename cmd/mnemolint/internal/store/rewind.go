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

// fileState is the content and metadata of a file, which may not exist.
type fileState struct {
	content  string
	exists   bool
	mode     fs.FileMode
	modified time.Time
}

// rewinding undoes records in memory, each starting from the state that the previous one produced.
type rewinding struct {
	options UndoOptions
	// privateDir is for the conflict copies that must not be in the folder.
	privateDir     string
	start, now     map[string]fileState
	conflictCopies []string
}

func newRewinding(options UndoOptions, privateDir string) *rewinding {
	return &rewinding{
		options: options, privateDir: privateDir, start: map[string]fileState{}, now: map[string]fileState{},
	}
}

// load reads the files of a record that are not known yet.
func (w *rewinding) load(r *record) error {
	spellings := map[string]int{}
	for _, file := range r.Files {
		spellings[FoldCase(string(file.Path))]++
	}
	for _, file := range r.Files {
		path := string(file.Path)
		_, known := w.now[path]
		if known {
			continue
		}
		state, err := readState(path, spellings[FoldCase(path)] > 1)
		if err != nil {
			return &Error{Path: path, Cause: bare(err)}
		}
		w.start[path], w.now[path] = state, state
	}
	return nil
}

// readState refuses a path that has become a link or leads through one, since a write there could land anywhere.
// After a rename of letter case alone, both spellings may open one file; exactCase tells them apart.
func readState(path string, exactCase bool) (fileState, error) {
	info, err := os.Lstat(path)
	if vfs.Resolve(filepath.Dir(path)) != filepath.Dir(path) || err == nil && !info.Mode().IsRegular() {
		return fileState{}, errors.New("it is no longer a plain file in a plain directory, so undo leaves it alone")
	}
	if err != nil || exactCase && !isListedAs(path) {
		return fileState{}, nil
	}
	content, err := os.ReadFile(path)
	return fileState{content: string(content), exists: true, mode: info.Mode().Perm(), modified: info.ModTime()}, err
}

// isListedAs reports whether a file's directory lists it under exactly this spelling.
func isListedAs(path string) bool {
	entries, _ := os.ReadDir(filepath.Dir(path))
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == filepath.Base(path) })
}

// rewind takes back one record in memory. It reports false if the record had been taken back already.
func (w *rewinding) rewind(r *record) (changed bool, err error) {
	err = w.load(r)
	if err != nil {
		return false, err
	}
	isInEffect := func(file recordedFile) bool { return !file.isTakenBack(w.now[string(file.Path)]) }
	if !slices.ContainsFunc(r.Files, isInEffect) {
		return false, nil
	}
	wanted := map[string]fileState{}
	files := map[string]recordedFile{}
	for _, file := range r.Files {
		path := string(file.Path)
		wanted[path] = file.stateBefore(w.now[path])
		files[path] = file
	}
	vacated := vacatedPaths(r)
	for _, file := range r.Files {
		path := string(file.Path)
		now := w.now[path]
		if file.isAsBefore(now) || file.isAsAfter(now) {
			continue
		}
		home, merged, ok := w.mergeLaterWork(file, files, vacated[path] || file.Reused)
		switch {
		case ok:
			wanted[home] = merged
		case !w.options.Force:
			const problem = "it has changed since %q, and undo would lose that; " +
				"undo --force restores the old text, and keeps the newer as a conflict copy"
			return false, &Error{Path: path, Cause: fmt.Errorf(problem, r.Command)}
		case now.exists:
			wanted[w.newConflictCopy(path, r.ID)] = now
		}
	}
	maps.Copy(w.now, wanted)
	return true, nil
}

// vacatedPaths returns the old paths of the notes that a record renamed.
func vacatedPaths(r *record) map[string]bool {
	vacated := map[string]bool{}
	for _, file := range r.Files {
		vacated[string(file.From)] = true
	}
	return vacated
}

// mergeLaterWork returns the old text of the note that is now at a file's path, with the edits made to it since.
// home is where that note was before the change. isReused is set if another note had the path then.
func (w *rewinding) mergeLaterWork(
	file recordedFile, files map[string]recordedFile, isReused bool,
) (home string, merged fileState, ok bool) {
	path := string(file.Path)
	now := w.now[path]
	if !now.exists || file.Deleted || !file.hasText() {
		return "", merged, false
	}
	home = path
	if file.Created || isReused {
		home = string(file.From)
		// A note that is mostly rewritten may be another note that has taken the name.
		if !keepsMost(string(file.Text), now.content) || w.wouldPublish(path, home) {
			return "", merged, false
		}
	}
	original, known := files[home]
	if !known || original.Created {
		return "", merged, false
	}
	merged = original.stateBefore(now)
	merged.content, ok = Merge(string(file.Text), now.content, merged.content)
	return home, merged, ok
}

func (w *rewinding) wouldPublish(from, to string) bool {
	return w.options.WouldPublish != nil && to != "" && w.options.WouldPublish(from, to)
}

// newConflictCopy returns a free path for the newer text of a file: beside it, unless git could then see ignored text.
func (w *rewinding) newConflictCopy(path, id string) string {
	suffix := ".conflict-" + strings.ToLower(id)
	for number := 2; ; number++ {
		copyPath := withExtension(path, suffix+filepath.Ext(path))
		if w.wouldPublish(path, copyPath) {
			copyPath = filepath.Join(vfs.Resolve(w.privateDir), filepath.Base(copyPath))
		}
		_, err := os.Lstat(copyPath)
		if err != nil && !slices.Contains(w.conflictCopies, copyPath) {
			w.conflictCopies = append(w.conflictCopies, copyPath)
			return copyPath
		}
		suffix = fmt.Sprintf(".conflict-%s-%d", strings.ToLower(id), number)
	}
}

// netWrites returns the writes that lead from the files on disk to the state that all the rewinds have left.
func (w *rewinding) netWrites() []Write {
	var writes []Write
	for _, path := range slices.Sorted(maps.Keys(w.now)) {
		from := w.start[path]
		to := w.now[path]
		if from.exists == to.exists && from.content == to.content {
			continue
		}
		writes = append(writes, Write{
			Path:     path,
			Before:   from.content,
			After:    to.content,
			Create:   !from.exists,
			Delete:   !to.exists,
			Mode:     to.mode,
			Modified: to.modified,
		})
	}
	return writes
}

// stateBefore returns the file as it was before the change. A file that still exists keeps its
// current modification time.
func (f recordedFile) stateBefore(now fileState) fileState {
	modified := f.Modified
	if now.exists {
		modified = JustAfter(now.modified)
	}
	return fileState{content: string(f.Before), exists: !f.Created, mode: f.Mode, modified: modified}
}

func (f recordedFile) isAsBefore(now fileState) bool {
	return now.exists != f.Created && now.content == string(f.Before)
}

func (f recordedFile) isAsAfter(now fileState) bool {
	return now.exists != f.Deleted && (f.Deleted || hash(now.content) == f.After)
}

// isTakenBack reports whether a file provably lacks the change, though it may hold later work.
// It is never true while the record has the only copy of some old text.
func (f recordedFile) isTakenBack(now fileState) bool {
	switch {
	case f.isAsBefore(now):
		return true
	case !now.exists || f.Created:
		return false
	case f.Deleted:
		return onlyAdds(string(f.Before), now.content)
	}
	return f.hasText() && lacksChange(string(f.Before), string(f.Text), now.content)
}
