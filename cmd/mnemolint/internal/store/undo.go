package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrNothingToUndo means that the journal holds no change that is still in effect.
var ErrNothingToUndo = errors.New("there is nothing to undo")

// UndoOptions says how much to take back, and how.
type UndoOptions struct {
	Changes int
	// LastOfGroup, if set, takes back only the newest record, which must be of this group.
	LastOfGroup string
	// Force restores the old text where later work collides with it, and keeps the newer as a conflict copy.
	Force bool
	// Dry computes the writes without performing them.
	Dry bool
	// WouldPublish, if set, reports whether copying text from one path to another could put ignored text into git.
	WouldPublish func(from, to string) bool
}

// Undone is what an undo did.
type Undone struct {
	// Commands names the changes that were undone. PassedOver names those that git or the user had already reverted.
	Commands, PassedOver []string
	Writes               []Write
	ConflictCopies       []string
}

// Undo takes back the last changes, all of them or none.
func (j *Journal) Undo(options UndoOptions) (Undone, error) {
	if len(j.records()) == 0 {
		return Undone{}, ErrNothingToUndo
	}
	u := &undoing{journal: j, options: options, files: newRewinding(options, j.privateCopiesDir())}
	err := j.locked(func() error {
		err := u.rewindAll()
		if err != nil || options.Dry {
			return err
		}
		return u.write()
	})
	return u.Undone, err
}

// privateCopiesDir is where a conflict copy goes if it must not be in the folder. Nothing there expires.
func (j *Journal) privateCopiesDir() string {
	return filepath.Join(filepath.Dir(j.SnapshotDir()), "conflicts", filepath.Base(j.dir))
}

// undoing is one run of Undo.
type undoing struct {
	Undone
	journal *Journal
	options UndoOptions
	files   *rewinding
	// records holds the records being undone or skipped, newest first. numbers holds their file numbers.
	records []*record
	numbers []int
}

// rewindAll takes the changes back in memory, so that a refusal changes nothing.
func (u *undoing) rewindAll() error {
	for change, err := range u.journal.Log() {
		if err == nil {
			err = u.rewindChange(change)
		}
		if err != nil {
			return err
		}
		if len(u.Commands) == u.options.Changes {
			u.Writes = u.files.netWrites()
			u.ConflictCopies = u.files.conflictCopies
			return nil
		}
	}
	if len(u.Commands) == 0 {
		return ErrNothingToUndo
	}
	return fmt.Errorf("there are not %d changes to undo, only %d", u.options.Changes, len(u.Commands))
}

func (u *undoing) rewindChange(change Logged) error {
	if u.options.LastOfGroup != "" {
		if change.records[0].Group != u.options.LastOfGroup {
			return fmt.Errorf("%q has changed the folder since; see mnemolint undo --list", change.Command)
		}
		change.records = change.records[:1]
	}
	inEffect := filepath.Ext(change.names[0]) == pending
	for i, r := range change.records {
		changed, err := u.files.rewind(r)
		if err != nil {
			return err
		}
		inEffect = inEffect || changed
		u.records = append(u.records, r)
		u.numbers = append(u.numbers, numberOf(change.names[i]))
		u.numbers = append(u.numbers, r.Undoes...)
	}
	if inEffect {
		u.Commands = append(u.Commands, change.Command)
	} else {
		u.PassedOver = append(u.PassedOver, change.Command)
	}
	return nil
}

// write makes all the writes in one transaction, and then deletes the records.
// It first saves a pending record of its own, from which the next undo can finish the job after a kill.
func (u *undoing) write() error {
	t := newTransaction(u.Writes)
	own := u.ownRecord(t.id)
	name := u.journal.nextRecordName()
	for _, r := range u.records {
		r.sweep()
	}
	if len(u.Writes) > 0 {
		err := u.journal.runRecorded(t, name, own)
		if err != nil {
			return err
		}
	}
	removeEmpty(own.madeDirectories())
	u.journal.editAccepted(inverse(own.Accepted))
	// Delete the oldest record first. If the process is killed, the undo's own record then still covers the rest.
	for _, old := range u.journal.records() {
		if slices.Contains(u.numbers, numberOf(old)) || old == name {
			err := os.Remove(old)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// ownRecord describes one change that leads from the state that the undo wants to the present one.
// Undoing that record does what is left of this undo, conflict copies included.
func (u *undoing) ownRecord(id string) *record {
	own := &record{Version: recordVersion, Command: strings.Join(u.Commands, ", "), ID: id, Undoes: u.numbers}
	for _, r := range slices.Backward(u.records) {
		own.Directories = append(own.Directories, r.Directories...)
		own.Accepted = append(own.Accepted, r.Accepted...)
	}
	for _, w := range u.Writes {
		own.Files = append(own.Files, recordedFile{
			Path:     []byte(w.Path),
			Before:   []byte(w.After),
			Mode:     w.Mode,
			Modified: w.Modified,
			After:    hash(w.Before),
			Text:     []byte(w.Before),
			Created:  w.Delete,
			Deleted:  w.Create,
		})
	}
	return own
}
