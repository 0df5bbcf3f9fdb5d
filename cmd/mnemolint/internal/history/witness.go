package history

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"mnemolint/cmd/mnemolint/internal/git"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// Witness is the lint.History of one folder.
type Witness struct {
	// Dir is the folder on disk, with links resolved.
	Dir string
	// Project is the repository that the notes are about, and Keeper the repository that holds
	// the folder. Either may be nil.
	Project, Keeper *Log
	// Then makes the witness ignore all commits after the revision that --new-from compares with.
	Then bool
	// Silent is called with the reason when the history cannot be read, so that the rule reports nothing.
	Silent func(error)
}

// Gone implements lint.History.
func (w Witness) Gone(file *memory.File, cited string) (lint.Removal, bool) {
	log := w.Project
	q, restore, inside := w.parse(file, cited)
	if !inside || w.onDisk(q.path) {
		return lint.Removal{}, false
	}
	if err := log.incomplete(); err != nil {
		w.Silent(err)
		return lint.Removal{}, false
	}
	if len(log.tracked().find(q)) > 0 {
		return lint.Removal{}, false
	}
	position, written, _ := w.lastChange(file)
	inOneLog := position > 0 && w.Keeper == log

	log.lock.Lock()
	defer log.lock.Unlock()
	isLater := func(commit int) bool { return log.commits[commit].Time.After(written) }
	if inOneLog {
		isLater = log.unknownTo(position)
	} else {
		log.readUntil(func(oldest git.Commit) bool { return oldest.Time.Before(written) })
	}
	// A cited path matches a directory only if it has a slash, and matches a file only if it does not end in one.
	removed := slices.DeleteFunc(log.removed.find(q), func(gone *entry) bool {
		isOtherKind := gone.isDir && !strings.Contains(cited, "/") || !gone.isDir && strings.HasSuffix(cited, "/")
		return isOtherKind || !isLater(gone.commit)
	})
	if len(removed) == 0 || slices.ContainsFunc(removed, func(gone *entry) bool { return w.onDisk(gone.path) }) ||
		len(log.untracked().find(q)) > 0 || position > 0 && w.isFresh(file, path.Base(q.path)) {
		return lint.Removal{}, false
	}
	gone, isWhole := removed[0], func(gone *entry) bool { return gone.path == q.path }
	i := slices.IndexFunc(removed, isWhole)
	if i >= 0 {
		gone = removed[i]
		removed = removed[i : i+1]
	}
	commit := log.commits[gone.commit]
	if w.Then && (commit.ID == "" || slices.Contains(log.newCommits(), commit.ID)) {
		return lint.Removal{}, false
	}
	removal := lint.Removal{Path: gone.path, Commit: commit.ID}
	if commit.ID != "" {
		removal.Date = commit.Time
	}
	// A file that was renamed twice has two removals, which lead to the same current path.
	next := log.successor(gone)
	if next != "" && !slices.ContainsFunc(removed, func(other *entry) bool { return log.successor(other) != next }) {
		// If the cited path was relative to a package in a monorepo, keep the new path relative to it too.
		inPackage := strings.TrimPrefix(next, strings.TrimSuffix(norm.NFC.String(gone.path), q.path))
		removal.NewPath, removal.Replacement = next, restore(inPackage)+cited[len(strings.TrimRight(cited, "/")):]
	}
	return removal, true
}

// parse converts a cited path to a path within the project. restore converts a project path back to the cited form.
func (w Witness) parse(file *memory.File, cited string) (q query, restore func(string) string, inside bool) {
	top := w.Project.repo.Top()
	cited = norm.NFC.String(cited)
	switch {
	case strings.HasPrefix(cited, "../"):
		from := filepath.Join(w.Dir, filepath.FromSlash(path.Dir(file.Path)))
		name, inside := vfs.Within(top, filepath.Join(from, filepath.FromSlash(cited)))
		return query{name, true}, func(next string) string {
			relative, _ := filepath.Rel(from, filepath.Join(top, filepath.FromSlash(next)))
			return filepath.ToSlash(relative)
		}, inside && name != "."
	case strings.HasPrefix(cited, "/"), strings.HasPrefix(cited, "~/"):
		// An absolute path may come from another machine, so fall back to matching the checkout's directory name.
		name, found := strings.CutPrefix(cited, filepath.ToSlash(top)+"/")
		if !found {
			_, name, found = strings.Cut(cited, "/"+filepath.Base(top)+"/")
		}
		return query{path.Clean(name), true}, func(next string) string {
			return strings.TrimSuffix(cited, name) + next
		}, found
	}
	return query{path: path.Clean(cited)}, func(next string) string { return next }, true
}

func (w Witness) onDisk(name string) bool {
	_, err := os.Lstat(filepath.Join(w.Project.repo.Top(), filepath.FromSlash(name)))
	return err == nil
}

func (w Witness) inKeeper(file *memory.File) string {
	name, _ := vfs.Within(w.Keeper.repo.Top(), filepath.Join(w.Dir, filepath.FromSlash(file.Path)))
	return name
}

// isFresh reports whether a name was written into a file since its last commit.
func (w Witness) isFresh(file *memory.File, name string) bool {
	committed, err := w.Keeper.repo.ReadCommitted(w.inKeeper(file))
	return err == nil && utf8.Valid(committed) && strings.Contains(file.Text, name) &&
		!strings.Contains(string(committed), name)
}

// LastChange returns when a file last changed, and the source of that time: "git", "frontmatter" or "file".
func (w Witness) LastChange(file *memory.File) (when time.Time, source string) {
	_, when, source = w.lastChange(file)
	return when, source
}

func (w Witness) lastChange(file *memory.File) (position int, when time.Time, source string) {
	if w.Keeper != nil {
		if position, when := w.Keeper.lastCommit(w.inKeeper(file)); position > 0 {
			return position, when, "git"
		}
	}
	nested, _ := file.Frontmatter.Field("metadata.modified")
	flat, _ := file.Frontmatter.Field("modified")
	stated := cmp.Or(nested.Value, flat.Value)
	if when, err := time.Parse(time.RFC3339, stated); err == nil {
		return 0, when, "frontmatter"
	}
	// A date without a time counts as the end of that day.
	if day, err := time.Parse(time.DateOnly, stated[:min(len(stated), len(time.DateOnly))]); err == nil {
		return 0, day.Add(24*time.Hour - time.Second), "frontmatter"
	}
	info, err := os.Stat(filepath.Join(w.Dir, filepath.FromSlash(file.Path)))
	if err == nil {
		return 0, info.ModTime(), "file"
	}
	return 0, time.Now(), "file"
}

// Tracks reports whether the project has, outside the folder, a tracked file of this name.
func (w Witness) Tracks(fileName string) bool {
	if w.Project == nil || !w.Project.works() {
		return false
	}
	return slices.ContainsFunc(w.Project.tracked().find(query{path: norm.NFC.String(fileName)}),
		func(file *entry) bool {
			_, inFolder := vfs.Within(w.Dir, filepath.Join(w.Project.repo.Top(), filepath.FromSlash(file.path)))
			return !inFolder
		})
}
