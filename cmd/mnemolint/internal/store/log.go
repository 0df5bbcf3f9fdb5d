package store

import (
	"iter"
	"os"
	"slices"
	"time"
)

// Logged is one change in the journal: one record, or all the records of one group.
type Logged struct {
	Command string
	Time    time.Time
	Files   int

	// records and their file names are in the same order, the newest first.
	names   []string
	records []*record
}

// Log yields the changes, the newest first. It ends with an error at a record that cannot be read.
// The records that an interrupted undo was taking back are represented by that undo's own record.
func (j *Journal) Log() iter.Seq2[Logged, error] {
	return func(yield func(Logged, error) bool) {
		var change Logged
		beingUndone := map[int]bool{}
		for _, name := range slices.Backward(j.records()) {
			if beingUndone[numberOf(name)] {
				continue
			}
			r, err := readRecord(name)
			endsChange := len(change.records) > 0 && (err != nil || r.Group == "" || r.Group != change.records[0].Group)
			if endsChange {
				if !yield(change, nil) {
					return
				}
				change = Logged{}
			}
			if err == nil {
				err = change.add(name, r)
			}
			if err != nil {
				yield(Logged{}, err)
				return
			}
			for _, number := range r.Undoes {
				beingUndone[number] = true
			}
		}
		if len(change.records) > 0 {
			yield(change, nil)
		}
	}
}

func (c *Logged) add(name string, r *record) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	c.Command = r.Command
	c.Time = info.ModTime()
	c.Files += len(r.Files)
	c.names = append(c.names, name)
	c.records = append(c.records, r)
	return nil
}
