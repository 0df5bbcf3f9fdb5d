// Package store writes several files atomically, and keeps the undo journal, the accepted copy and snapshots.
package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/text/unicode/norm"
)

// errChanged means that someone else wrote the file after it was read.
var errChanged = errors.New("it changed since it was read; run the command again")

// Write is the creation, replacement or deletion of one file.
type Write struct {
	// Path is absolute, and must not be a symbolic link.
	Path          string
	Before, After string
	// Create is set if the file must not exist yet. Delete is set to remove the file.
	Create, Delete bool
	// Mode gives the permissions of a new file; zero means the usual ones.
	Mode fs.FileMode
	// Modified is the file's modification time afterwards; zero means now.
	Modified time.Time
}

// JustAfter returns the modification time for a mechanical edit. The note keeps its age, but sync
// tools still see a change.
func JustAfter(modified time.Time) time.Time { return modified.Add(2 * time.Second) }

// FoldCase returns the same text for two paths that macOS or Windows would take for one.
func FoldCase(path string) string { return strings.ToLower(norm.NFC.String(path)) }

// Error is a failure to write a file. All files are unchanged, unless Stuck is set.
type Error struct {
	Path  string
	Cause error
	// Stuck is set if the files already written could not all be rolled back.
	Stuck bool
}

func (e *Error) Error() string { return e.Path + ": " + e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// beforeStep is called before each change to the disk. Tests replace it to simulate a failure or a crash.
var beforeStep = func() error { return nil }

func step(do func() error) error {
	if err := beforeStep(); err != nil {
		return err
	}
	return do()
}

// transaction is a list of writes, in the order in which they are performed.
type transaction struct {
	writes []Write
	// id is part of each temporary file's name.
	id string
	// directories holds the directories that must be created first, outermost first.
	directories []string
}

// Do performs writes atomically, without recording them in a journal.
func Do(writes ...Write) error { return newTransaction(writes).run() }

// newTransaction orders writes so that text reaches its new file before it leaves the old one.
// A kill at any step then leaves the text somewhere.
func newTransaction(writes []Write) *transaction {
	isCreated := map[string]bool{}
	for _, w := range writes {
		if w.Create {
			isCreated[FoldCase(w.Path)] = true
		}
	}
	var freeing, creating, growing, shrinking, deleting []Write
	for _, w := range writes {
		switch {
		case w.Delete && isCreated[FoldCase(w.Path)]:
			// On a case-insensitive disk, the old name must be removed before the new one is created.
			freeing = append(freeing, w)
		case w.Delete:
			deleting = append(deleting, w)
		case w.Create:
			creating = append(creating, w)
		case len(w.After) >= len(w.Before):
			growing = append(growing, w)
		default:
			shrinking = append(shrinking, w)
		}
	}
	return &transaction{
		writes:      slices.Concat(freeing, creating, growing, shrinking, deleting),
		id:          rand.Text()[:10],
		directories: missingDirectories(creating),
	}
}

// missingDirectories returns the directories that new files need and that do not exist, the outermost first.
func missingDirectories(creating []Write) []string {
	var missing []string
	checked := map[string]bool{}
	for _, w := range creating {
		for dir := filepath.Dir(w.Path); !checked[dir]; dir = filepath.Dir(dir) {
			checked[dir] = true
			_, err := os.Lstat(dir)
			if !errors.Is(err, fs.ErrNotExist) {
				break
			}
			missing = append(missing, dir)
		}
	}
	slices.Sort(missing)
	return missing
}

// temporary names are hidden and not markdown, so that one left by a kill is never taken for a note.
func temporary(path, id string, i int, content string) string {
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".mnemolint-%s-%d-%s.tmp", id, i, content))
}

func (t *transaction) fresh(i int) string { return temporary(t.writes[i].Path, t.id, i, "new") }
func (t *transaction) spare(i int) string { return temporary(t.writes[i].Path, t.id, i, "old") }

// run first writes all temporary files, which is where a full disk or a read-only file would fail. After that, both
// committing and rolling back need only renames.
func (t *transaction) run() error {
	err := t.prepare()
	for i := 0; err == nil && i < len(t.writes); i++ {
		cause := t.commit(i)
		if cause != nil {
			err = &Error{Path: t.writes[i].Path, Cause: bare(cause), Stuck: !t.rollBack(i)}
		}
	}
	failure, failed := errors.AsType[*Error](err)
	if failed && failure.Stuck {
		return err
	}
	t.sweep()
	if err != nil {
		removeEmpty(t.directories)
	}
	return err
}

func (t *transaction) prepare() error {
	for _, dir := range t.directories {
		if err := step(func() error { return os.Mkdir(dir, 0o777) }); err != nil {
			return &Error{Path: dir, Cause: bare(err)}
		}
	}
	for i, w := range t.writes {
		like, err := w.model()
		if err == nil && !w.Delete {
			like.modified = w.Modified
			err = step(func() error { return writeNew(t.fresh(i), w.After, like, true) })
		}
		if err == nil && !w.Delete && !w.Create && i+1 < len(t.writes) {
			like.modified = like.owner.ModTime()
			err = step(func() error { return writeNew(t.spare(i), w.Before, like, false) })
		}
		if err != nil {
			return &Error{Path: w.Path, Cause: bare(err)}
		}
	}
	return nil
}

// commit performs one write. It fails if the file has changed since it was read.
func (t *transaction) commit(i int) error {
	w := t.writes[i]
	return step(func() error {
		// Create a new file with a hard link, which fails if the name is taken. A rename would overwrite it.
		if w.Create && os.Link(t.fresh(i), w.Path) == nil {
			return nil
		}
		if !holds(w.Path, w.Before, w.Create) {
			return errChanged
		}
		if w.Delete {
			return robustio.Rename(w.Path, t.spare(i))
		}
		return robustio.Rename(t.fresh(i), w.Path)
	})
}

// rollBack undoes the first count writes. It skips a file that another program has written since.
func (t *transaction) rollBack(count int) (whole bool) {
	for i, w := range slices.Backward(t.writes[:count]) {
		err := step(func() error {
			if !holds(w.Path, w.After, w.Delete) {
				return errChanged
			}
			if w.Create {
				return os.Remove(w.Path)
			}
			return robustio.Rename(t.spare(i), w.Path)
		})
		if err != nil {
			return false
		}
	}
	return true
}

// sweep removes the temporary files that are left.
func (t *transaction) sweep() {
	for i := range t.writes {
		_ = os.Remove(t.fresh(i))
		_ = os.Remove(t.spare(i))
	}
}

func removeEmpty(directories []string) {
	for _, dir := range slices.Backward(directories) {
		// Removing a directory fails if it is not empty, which is intended.
		_ = os.Remove(dir)
	}
}

// holds reports whether a file has the given content, or, if absent is set, that it does not exist.
func holds(path, content string, absent bool) bool {
	if absent {
		_, err := os.Lstat(path)
		return errors.Is(err, fs.ErrNotExist)
	}
	now, err := os.ReadFile(path)
	return err == nil && string(now) == content
}

// bare strips the temporary file's name from an error, since it means nothing to the user.
func bare(err error) error {
	inner := errors.Unwrap(err)
	if inner != nil {
		return inner
	}
	return err
}
