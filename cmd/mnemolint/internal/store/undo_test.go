package store

import (
	"errors"
	"maps"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAnUndoOfSeveralChangesThatFailsChangesNothing(t *testing.T) {
	diskFull := func() error { return syscall.ENOSPC }
	for step, reached := 0, true; reached; step++ {
		s := newScene(t)
		second := Write{Path: filepath.Join(s.dir, "shrinks.md"), Before: "two", After: "six"}
		err := errors.Join(s.change(), s.journal.Do(Operation{Command: "second", Writes: []Write{second}}))
		if err != nil {
			t.Fatal(err)
		}
		afterBoth := s.files()
		undoBoth := func() error {
			_, err := s.journal.Undo(UndoOptions{Changes: 2})
			return err
		}
		reached, err = at(step, diskFull, undoBoth)
		if err != nil {
			s.expect(afterBoth)
			err = undoBoth()
		}
		if err != nil {
			t.Fatal(err)
		}
		s.expect(start)
	}
}

func TestAKilledForcedUndoCanBeFinished(t *testing.T) {
	kill := func() error { panic("killed") }
	for step, reached := 0, true; reached; step++ {
		s := newScene(t)
		err := s.change()
		if err != nil {
			t.Fatal(err)
		}
		s.put("grows.md", "later work")
		force := func() error {
			_, err := s.journal.Undo(UndoOptions{Changes: 1, Force: true})
			return err
		}
		reached, _ = at(step, kill, force)
		err = force()
		if err != nil && !errors.Is(err, ErrNothingToUndo) {
			t.Fatalf("after a kill at step %d: %v", step, err)
		}
		want := maps.Clone(start)
		copies, _ := filepath.Glob(filepath.Join(s.dir, "grows.conflict-*.md"))
		if len(copies) != 1 {
			t.Fatalf("after a kill at step %d, the folder holds %q", step, s.files())
		}
		want[filepath.Base(copies[0])] = "later work"
		s.expect(want)
	}
}

func TestACommandSaysThatItWaitsForTheLock(t *testing.T) {
	state := t.TempDir()
	dir := t.TempDir()
	holder := JournalOf(state, dir)
	waiter := JournalOf(state, dir)
	err := holder.Lock()
	if err != nil {
		t.Fatal(err)
	}
	told := false
	waiter.OnWait = func() {
		told = true
		holder.Unlock()
	}
	err = waiter.Lock()
	defer waiter.Unlock()
	if err != nil || !told {
		t.Errorf("told: %v, error: %v", told, err)
	}
}
