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

	"mnemolint/cmd/mnemolint/internal/vfs"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// ErrNoJournal marks a journal that cannot be written, so that nothing was changed.
var ErrNoJournal = errors.New("the journal for undo cannot be written")

// The bounds of the journal. The newest record is kept whatever its size.
const (
	mostRecords = 200
	mostBytes   = 64 << 20
	longestKept = 90 * 24 * time.Hour
	// Recent records are not counted, so that a long day of work does not push out its own start.
	recent          = 48 * time.Hour
	mostRecentBytes = 1 << 30
)

// A record is pending from before its first write until after its last.
const pending, done = ".pending", ".json"

// Journal holds the records of one folder's changes, one file for each, numbered in order.
type Journal struct {
	dir  string
	lock *flock.Flock
	// accepted is the file of the accepted copy. It lies outside dir, which goes when it has long been left alone.
	accepted string

	// inFolder is set if the journal would lie in the folder, where its old text must never be.
	inFolder bool
}

// JournalOf returns the journal of a folder, which lives in the user's state directory.
func JournalOf(stateDir, folder string) *Journal {
	dir := filepath.Join(stateDir, "mnemolint", "undo", hash(folder)[:32])
	_, inFolder := vfs.Within(folder, vfs.Resolve(dir))
	return &Journal{dir, flock.New(filepath.Join(dir, "lock")), filepath.Join(stateDir, "mnemolint", "accepted", filepath.Base(dir)+".zip"), inFolder}
}

// records returns the names of the records, the oldest first.
func (j *Journal) records() []string {
	entries, _ := os.ReadDir(j.dir)
	var names []string
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension == pending || extension == done {
			names = append(names, filepath.Join(j.dir, entry.Name()))
		}
	}
	return names
}

// Lock waits until no other mnemolint changes the folder. The system frees the lock of a process that is killed.
func (j *Journal) Lock() error {
	if j.inFolder {
		return fmt.Errorf("%w: %s lies in the folder", ErrNoJournal, j.dir)
	}
	err := os.MkdirAll(j.dir, 0o700)
	if err == nil {
		err = j.lock.Lock()
	}
	if err != nil {
		return fmt.Errorf("%w in %s: %w", ErrNoJournal, j.dir, bare(err))
	}
	return nil
}

// Unlock lets the next command have its turn.
func (j *Journal) Unlock() { _ = j.lock.Unlock() }

// locked holds the lock while it runs do, unless the caller has it already.
func (j *Journal) locked(do func() error) error {
	if !j.lock.Locked() {
		if err := j.Lock(); err != nil {
			return err
		}
		defer j.Unlock()
	}
	return do()
}

func (j *Journal) save(name string, r *record) error {
	content, err := json.Marshal(r)
	if err == nil {
		err = j.replace(name, string(content))
	}
	if err != nil {
		return fmt.Errorf("%w in %s: %w", ErrNoJournal, j.dir, bare(err))
	}
	return nil
}

func withExtension(name, extension string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + extension
}

// Change is writes, and what undo is to know of them.
type Change struct {
	// Command is what the user will know it by. Changes that follow each other with the same Group are undone as one.
	Command, Group string
	Writes         []Write
	// Renamed gives, for a created file, the deleted one that it was.
	Renamed map[string]string
	// Accepted is the part of the change that needs no review.
	Accepted []AcceptedEdit
}

// Do records a change, and then makes it.
func (j *Journal) Do(change Change) error {
	return j.locked(func() error {
		number := 0
		if records := j.records(); len(records) > 0 {
			number, _ = strconv.Atoi(withExtension(filepath.Base(records[len(records)-1]), ""))
		}
		t, name := newTransaction(change.Writes), filepath.Join(j.dir, fmt.Sprintf("%09d", number+1)+pending)
		if err := j.save(name, t.record(change)); err != nil {
			return err
		}
		err := t.run()
		if failure, failed := errors.AsType[*Error](err); failed && !failure.Stuck {
			_ = os.Remove(name)
		} else if !failed {
			// If this fails the change only looks interrupted, and undo still takes it back.
			_ = step(func() error { return robustio.Rename(name, withExtension(name, done)) })
			j.editAccepted(change.Accepted, false)
			j.prune()
		}
		return err
	})
}

// prune keeps this journal within its bounds, and drops those of folders that have long been left alone.
func (j *Journal) prune() {
	size := int64(0)
	records := j.records()
	slices.Reverse(records)
	for newer, name := range records {
		info, err := os.Stat(name)
		if err != nil {
			continue
		}
		size += info.Size()
		age := time.Since(info.ModTime())
		isRecent := age < recent && size <= mostRecentBytes
		isWithinBounds := newer < mostRecords && size <= mostBytes && age <= longestKept
		if newer > 0 && !isRecent && !isWithinBounds {
			_ = os.Remove(name)
		}
	}
	journals, _ := os.ReadDir(filepath.Dir(j.dir))
	for _, journal := range journals {
		if info, err := journal.Info(); err == nil && time.Since(info.ModTime()) > longestKept {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(j.dir), journal.Name()))
		}
	}
}

// LastChange returns when the last recorded change was made, or the zero time.
func (j *Journal) LastChange() time.Time {
	if records := j.records(); len(records) > 0 {
		if info, err := os.Stat(records[len(records)-1]); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// Interrupted returns the command of the last change if it did not finish, and is not still running.
func (j *Journal) Interrupted() (command string, interrupted bool) {
	if records := j.records(); len(records) == 0 || filepath.Ext(records[len(records)-1]) != pending {
		return "", false
	}
	// Once the lock is free, a change that was only running has finished.
	_ = j.locked(func() error {
		if records := j.records(); len(records) > 0 && filepath.Ext(records[len(records)-1]) == pending {
			if r, err := readRecord(records[len(records)-1]); err == nil {
				command, interrupted = r.Command, true
			}
		}
		return nil
	})
	return command, interrupted
}
