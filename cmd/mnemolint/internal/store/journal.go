package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// ErrNoJournal marks a journal that cannot be written, so that nothing was changed.
var ErrNoJournal = errors.New("the journal for undo cannot be written")

// ErrNothingToUndo means that the journal is empty.
var ErrNothingToUndo = errors.New("there is nothing to undo")

// The bounds of the journal. The newest record is kept whatever its size.
const (
	mostRecords = 200
	mostBytes   = 64 << 20
	longestKept = 90 * 24 * time.Hour
)

// A record is pending from before its first write until after its last.
const pending, done = ".pending", ".json"

// Journal holds the records of one folder's changes, one file for each, numbered in order.
type Journal struct{ dir string }

// JournalOf returns the journal of a folder, which lives in the user's state directory.
func JournalOf(stateDir, folder string) Journal {
	return Journal{filepath.Join(stateDir, "mnemolint", "undo", hash(folder)[:32])}
}

// records returns the names of the records, the oldest first.
func (j Journal) records() []string {
	entries, _ := os.ReadDir(j.dir)
	var names []string
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension == pending || extension == done {
			names = append(names, filepath.Join(j.dir, entry.Name()))
		}
	}
	return names
}

// locked runs do while no other mnemolint changes the folder.
func (j Journal) locked(do func() error) error {
	lock := flock.New(filepath.Join(j.dir, "lock"))
	err := os.MkdirAll(j.dir, 0o700)
	if err == nil {
		err = lock.Lock()
	}
	if err != nil {
		return fmt.Errorf("%w in %s: %w", ErrNoJournal, j.dir, bare(err))
	}
	defer func() { _ = lock.Close() }()
	return do()
}

func (j Journal) save(name string, r *record) error {
	content, err := json.Marshal(r)
	draft := filepath.Join(j.dir, "draft")
	_ = os.Remove(draft)
	if err == nil {
		err = step(func() error { return writeNew(draft, string(content), likeness{mode: 0o600}, true) })
	}
	if err == nil {
		err = step(func() error { return robustio.Rename(draft, name) })
	}
	if err != nil {
		_ = os.Remove(draft)
		return fmt.Errorf("%w in %s: %w", ErrNoJournal, j.dir, bare(err))
	}
	return nil
}

func withExtension(name, extension string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + extension
}

// Do records writes under the name of a command, and then makes them.
func (j Journal) Do(command string, writes []Write) error {
	return j.locked(func() error {
		number := 0
		if records := j.records(); len(records) > 0 {
			number, _ = strconv.Atoi(withExtension(filepath.Base(records[len(records)-1]), ""))
		}
		t, name := newTransaction(writes), filepath.Join(j.dir, fmt.Sprintf("%09d", number+1)+pending)
		if err := j.save(name, t.record(command)); err != nil {
			return err
		}
		err := t.run()
		if failure, failed := errors.AsType[*Error](err); failed && !failure.Stuck {
			_ = os.Remove(name)
		} else if !failed {
			// If this fails the change only looks interrupted, and undo still takes it back.
			_ = step(func() error { return robustio.Rename(name, withExtension(name, done)) })
			j.prune()
		}
		return err
	})
}

// prune keeps this journal within its bounds, and drops those of folders that have long been left alone.
func (j Journal) prune() {
	size := int64(0)
	records := j.records()
	slices.Reverse(records)
	for age, name := range records {
		if info, err := os.Stat(name); err == nil {
			if size += info.Size(); age > 0 && (age >= mostRecords || size > mostBytes || time.Since(info.ModTime()) > longestKept) {
				_ = os.Remove(name)
			}
		}
	}
	journals, _ := os.ReadDir(filepath.Dir(j.dir))
	for _, journal := range journals {
		if info, err := journal.Info(); err == nil && time.Since(info.ModTime()) > longestKept {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(j.dir), journal.Name()))
		}
	}
}

func (j Journal) last() (string, *record, error) {
	records := j.records()
	if len(records) == 0 {
		return "", nil, ErrNothingToUndo
	}
	name := records[len(records)-1]
	content, err := os.ReadFile(name)
	if err != nil {
		return "", nil, err
	}
	r, err := parseRecord(content)
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", name, err)
	}
	return name, r, nil
}

// LastChange returns when the last recorded change was made, or the zero time.
func (j Journal) LastChange() time.Time {
	if records := j.records(); len(records) > 0 {
		if info, err := os.Stat(records[len(records)-1]); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// Interrupted returns the command of the last change if it did not finish, and is not still running.
func (j Journal) Interrupted() (command string, interrupted bool) {
	if records := j.records(); len(records) == 0 || filepath.Ext(records[len(records)-1]) != pending {
		return "", false
	}
	// Once the lock is free, a change that was only running has finished.
	_ = j.locked(func() error {
		name, r, err := j.last()
		if interrupted = err == nil && filepath.Ext(name) == pending; interrupted {
			command = r.Command
		}
		return nil
	})
	return command, interrupted
}

// Undo takes back the last change, and returns its command and the writes that did so. With dry it only says which.
func (j Journal) Undo(dry bool) (command string, writes []Write, err error) {
	if len(j.records()) == 0 {
		return "", nil, ErrNothingToUndo
	}
	err = j.locked(func() error {
		name, r, err := j.last()
		if err != nil {
			return err
		}
		command = r.Command
		if writes, err = r.reversal(); err != nil || dry {
			return err
		}
		// An undo that is killed leaves the same mix of old and new files as the change itself would have.
		t, undoing := newTransaction(writes), withExtension(name, pending)
		t.id = r.ID + "-undo"
		r.sweep()
		if err := step(func() error { return robustio.Rename(name, undoing) }); err != nil {
			return err
		}
		if err := t.run(); err != nil {
			if failure, failed := errors.AsType[*Error](err); failed && !failure.Stuck {
				_ = robustio.Rename(undoing, name)
			}
			return err
		}
		removeEmpty(r.madeDirectories())
		return os.Remove(undoing)
	})
	return command, writes, err
}
