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

// StateError means that a file in the user's state directory cannot be written. The folder is unchanged.
type StateError struct {
	// What names the file, such as "the snapshot". Dir is the directory that must be writable.
	What, Dir string
	Cause     error
}

func (e *StateError) Error() string {
	return fmt.Sprintf("%s cannot be written in %s: %v", e.What, e.Dir, e.Cause)
}

func (e *StateError) Unwrap() error { return e.Cause }

func (j *Journal) unwritable(cause error) error {
	return &StateError{What: "the journal for undo", Dir: j.dir, Cause: cause}
}

// The bounds of the journal. The newest record is kept whatever its size.
const (
	mostRecords = 200
	mostBytes   = 64 << 20
	longestKept = 90 * 24 * time.Hour
	// Records younger than this do not count towards the limits, so that a long day of work can
	// still be undone to its start.
	recent          = 48 * time.Hour
	mostRecentBytes = 1 << 30
)

// A record is pending from before its first write until after its last.
const pending, done = ".pending", ".json"

// Journal holds the records of one folder's changes, one numbered file for each.
// It also gives access to the folder's lock, accepted copy and snapshot.
type Journal struct {
	// OnWait, if set, is called before waiting for a lock that another command holds.
	OnWait func()

	folder, dir string
	lock        *flock.Flock
	// accepted and snapshot are the paths of those two files. They lie outside dir, which expires on its own.
	accepted, snapshot string
	// inFolder is set if dir lies in the folder, where old text must never be stored.
	inFolder bool
}

// JournalOf returns the journal of a folder, which lives in the user's state directory.
func JournalOf(stateDir, folder string) *Journal {
	root := filepath.Join(stateDir, "mnemolint")
	key := hash(folder)[:32]
	dir := filepath.Join(root, "undo", key)
	_, inFolder := vfs.Within(folder, vfs.Resolve(dir))
	return &Journal{
		folder:   folder,
		dir:      dir,
		lock:     flock.New(filepath.Join(dir, "lock")),
		accepted: filepath.Join(root, "accepted", key+".zip"),
		snapshot: filepath.Join(root, "snapshots", key+".zip"),
		inFolder: inFolder,
	}
}

// records returns the names of the records, the oldest first.
func (j *Journal) records() []string {
	entries, _ := os.ReadDir(j.dir)
	var names []string
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		if extension == pending || extension == done {
			names = append(names, filepath.Join(j.dir, entry.Name()))
		}
	}
	return names
}

// Lock waits for the folder's lock and takes it. The operating system releases the lock if the process is killed.
func (j *Journal) Lock() error {
	if j.inFolder {
		return j.unwritable(errors.New("it lies in the folder"))
	}
	err := os.MkdirAll(j.dir, 0o700)
	if err != nil {
		return j.unwritable(bare(err))
	}
	locked, err := j.lock.TryLock()
	if err == nil && !locked {
		if j.OnWait != nil {
			j.OnWait()
		}
		err = j.lock.Lock()
	}
	if err != nil {
		return j.unwritable(bare(err))
	}
	return nil
}

// Unlock releases the folder's lock.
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
		return j.unwritable(bare(err))
	}
	return nil
}

func withExtension(name, extension string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + extension
}

// Operation is a set of writes, with the details that undo needs.
type Operation struct {
	// Command is the name that "undo --list" shows. Consecutive operations with the same Group are undone together.
	Command, Group string
	Writes         []Write
	// Renamed maps the new path of each renamed note to its old one.
	Renamed map[string]string
	// Reused holds the paths whose note went away, and that another note has taken.
	Reused map[string]bool
	// Accepted is the part of the change that needs no review.
	Accepted []AcceptedEdit
}

// Do records an operation in the journal, and then performs its writes.
func (j *Journal) Do(change Operation) error {
	return j.locked(func() error {
		t := newTransaction(change.Writes)
		name := j.nextRecordName()
		err := j.runRecorded(t, name, t.record(change))
		if err != nil {
			return err
		}
		// If this rename fails, the change merely looks interrupted, and undo still works.
		_ = step(func() error { return robustio.Rename(name, withExtension(name, done)) })
		j.editAccepted(change.Accepted)
		j.prune()
		return nil
	})
}

// runRecorded saves a record under a name, then runs its transaction. It removes the record again if the
// transaction fails and leaves every file as it was.
func (j *Journal) runRecorded(t *transaction, name string, r *record) error {
	err := j.save(name, r)
	if err != nil {
		return err
	}
	err = t.run()
	failure, failed := errors.AsType[*Error](err)
	if failed && !failure.Stuck {
		_ = os.Remove(name)
	}
	return err
}

// numberOf returns the number in a record's file name.
func numberOf(name string) int {
	number, _ := strconv.Atoi(withExtension(filepath.Base(name), ""))
	return number
}

// nextRecordName returns the file name for a new, pending record.
func (j *Journal) nextRecordName() string {
	number := 0
	for _, name := range j.records() {
		number = max(number, numberOf(name))
	}
	return filepath.Join(j.dir, fmt.Sprintf("%09d", number+1)+pending)
}

// prune deletes old records to keep this journal within its limits, and deletes the expired journals of other folders.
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
	removeExpired(filepath.Dir(j.dir))
	removeExpired(j.SnapshotDir())
}

// removeExpired deletes the journals or snapshots in dir that have not changed for longestKept.
func removeExpired(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > longestKept {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// LastChange returns when the last recorded change was made, or the zero time.
func (j *Journal) LastChange() time.Time {
	records := j.records()
	if len(records) > 0 {
		info, err := os.Stat(records[len(records)-1])
		if err == nil {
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
	// Wait for the lock, so that a change that is still running is not mistaken for an interrupted one.
	_ = j.locked(func() error {
		records := j.records()
		if len(records) > 0 && filepath.Ext(records[len(records)-1]) == pending {
			r, err := readRecord(records[len(records)-1])
			if err == nil {
				command, interrupted = r.Command, true
			}
		}
		return nil
	})
	return command, interrupted
}
