package store

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// ErrNothingToUndo means that the journal holds no change that is still in effect.
var ErrNothingToUndo = errors.New("there is nothing to undo")

// Logged is one change in the journal: one record, or those of one group.
type Logged struct {
	Command string
	Time    time.Time
	Files   int
	// names are those of the records, the newest first.
	names   []string
	records []*record
}

// Log yields the changes, the newest first. It ends at a record that cannot be read.
func (j *Journal) Log() iter.Seq2[Logged, error] {
	return func(yield func(Logged, error) bool) {
		var change Logged
		for _, name := range slices.Backward(j.records()) {
			r, err := readRecord(name)
			if len(change.records) > 0 && (err != nil || r.Group == "" || r.Group != change.records[0].Group) {
				if !yield(change, nil) {
					return
				}
				change = Logged{}
			}
			info, statErr := os.Stat(name)
			if err = cmp.Or(err, statErr); err != nil {
				yield(Logged{}, err)
				return
			}
			change = Logged{r.Command, info.ModTime(), change.Files + len(r.Files), append(change.names, name), append(change.records, r)}
		}
		if len(change.records) > 0 {
			yield(change, nil)
		}
	}
}

// UndoOptions says how much to take back, and how.
type UndoOptions struct {
	Changes int
	// LastOfGroup, if set, takes back only the newest record, which must be of this group.
	LastOfGroup string
	// Force restores the old text where later work collides with it, and keeps the newer as a conflict copy.
	Force bool
	// Dry writes nothing.
	Dry bool
}

// Undone is what an undo did.
type Undone struct {
	// Commands were taken back. PassedOver had been already.
	Commands, PassedOver []string
	Writes               []Write
	ConflictCopies       []string
}

// Undo takes back the last changes. All are tried in memory first, so a refusal changes nothing.
func (j *Journal) Undo(options UndoOptions) (undone Undone, err error) {
	if len(j.records()) == 0 {
		return undone, ErrNothingToUndo
	}
	err = j.locked(func() error {
		files := &rewinding{force: options.Force, start: map[string]fileState{}, now: map[string]fileState{}}
		var work []func() error
		for change, err := range j.Log() {
			if err != nil {
				return err
			}
			if options.LastOfGroup != "" && change.records[0].Group != options.LastOfGroup {
				return fmt.Errorf("%q has changed the folder since; see mnemolint undo --list", change.Command)
			} else if options.LastOfGroup != "" {
				change.records = change.records[:1]
			}
			inEffect := filepath.Ext(change.names[0]) == pending
			for i, r := range change.records {
				writes, err := files.rewind(r)
				if err != nil {
					return err
				}
				inEffect = inEffect || len(writes) > 0
				work = append(work, func() error { return j.takeBack(change.names[i], r, writes) })
			}
			if !inEffect {
				undone.PassedOver = append(undone.PassedOver, change.Command)
			} else if undone.Commands = append(undone.Commands, change.Command); len(undone.Commands) == options.Changes {
				break
			}
		}
		if len(undone.Commands) == 0 {
			return ErrNothingToUndo
		} else if len(undone.Commands) < options.Changes {
			return fmt.Errorf("there are not %d changes to undo, only %d", options.Changes, len(undone.Commands))
		}
		undone.Writes, undone.ConflictCopies = files.net(), files.conflictCopies
		for i := 0; i < len(work) && !options.Dry; i++ {
			if err := work[i](); err != nil {
				return err
			}
		}
		return nil
	})
	return undone, err
}

// takeBack makes the writes that undo a record, and drops it.
// If it is killed, it leaves the same mix of old and new files as the change itself would have.
func (j *Journal) takeBack(name string, r *record, writes []Write) error {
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
	j.editAccepted(r.Accepted, true)
	return os.Remove(undoing)
}
