package store

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

func TestANewFileNeverReplacesAnother(t *testing.T) {
	for n, reached := 0, true; reached; n++ {
		s := newScene(t)
		wrote := false
		reached, _ = at(n, func() error {
			_, err := os.Lstat(filepath.Join(s.dir, "new.md"))
			wrote = err != nil
			if wrote {
				s.put("new.md", "theirs")
			}
			return nil
		}, func() error { return Do(Write{Path: filepath.Join(s.dir, "new.md"), After: "ours", Create: true}) })
		if wrote && s.files()["new.md"] != "theirs" {
			t.Fatalf("step %d: %q", n, s.files())
		}
	}
}

func TestRollingBackSparesAnotherWritersText(t *testing.T) {
	s := newScene(t)
	beforeStep = func() error {
		if s.files()["grows.md"] != end["grows.md"] {
			return nil
		}
		s.put("grows.md", "theirs")
		return syscall.ENOSPC
	}
	failure, _ := errors.AsType[*Error](s.change())
	_, told := s.journal.Interrupted()
	if failure == nil || !failure.Stuck || !told || s.files()["grows.md"] != "theirs" {
		t.Error(failure, told, s.files())
	}
}

func TestUndoWritesThroughNoLinkAndOverNoNewFile(t *testing.T) {
	for name, meddle := range map[string]func(scene) error{
		"a link": func(s scene) error {
			s.put("other.txt", end["grows.md"])
			return errors.Join(os.Remove(filepath.Join(s.dir, "grows.md")),
				os.Symlink("other.txt", filepath.Join(s.dir, "grows.md")))
		},
		"a new file": func(s scene) error { s.put("goes.md", "theirs"); return nil },
		"an edit":    func(s scene) error { s.put("deep/er/new.md", "theirs"); return nil },
	} {
		s := newScene(t)
		if err := errors.Join(s.change(), meddle(s)); err != nil {
			t.Fatal(err)
		}
		before := s.files()
		_, err := s.journal.Undo(UndoOptions{Changes: 1, Force: name == "a link"})
		if err == nil {
			t.Errorf("%s: it was undone", name)
		}
		s.expect(before)
	}
}

func TestADamagedRecordIsRefused(t *testing.T) {
	for from, to := range map[string]string{
		`"L2EubWQ="`:      `"YS5tZA=="`,
		`"ABC"`:           `"../x"`,
		`"created":false`: `"created":true`,
		`"version":1`:     `"version":0`,
		"}]}":             "",
		`"after":""`:      `"after":"","text":"eA=="`,
	} {
		_, err := parseRecord([]byte(strings.Replace(versionOne, from, to, 1)))
		if err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("with %s: %v", to, err)
		}
	}
}

func TestNothingIsWrittenWithoutItsRecord(t *testing.T) {
	s := newScene(t)
	_, err := at(0, func() error { return syscall.ENOSPC }, s.change)
	if !errors.As(err, new(*StateError)) {
		t.Error(err)
	}
	s.expect(start)
}

func TestTheLockIsHeldUntilItIsGivenUp(t *testing.T) {
	s := newScene(t)
	other := flock.New(s.journal.lock.Path())
	if err := s.journal.Lock(); err != nil {
		t.Fatal(err)
	}
	if got, _ := other.TryLock(); got {
		t.Error("two hold the lock")
	}
	s.journal.Unlock()
	got, _ := other.TryLock()
	if !got || other.Close() != nil {
		t.Error("the lock is still held")
	}
}

func TestTheNewestRecordIsKeptHoweverOld(t *testing.T) {
	s := newScene(t)
	if err := errors.Join(s.change(),
		os.Chtimes(s.journal.records()[0], time.Time{}, time.Now().Add(-2*longestKept))); err != nil {
		t.Fatal(err)
	}
	s.journal.prune()
	if len(s.journal.records()) != 1 {
		t.Error("it is gone")
	}
}

func TestATemporaryFileNeverReplacesAnother(t *testing.T) {
	s := newScene(t)
	if writeNew(filepath.Join(s.dir, "goes.md"), "ours", likeness{}, false) == nil {
		t.Error("it was written")
	}
	s.expect(start)
}

func TestAStuckChangeKeepsTheOldTextAtHand(t *testing.T) {
	s := newScene(t)
	beforeStep = func() error {
		if s.files()["shrinks.md"] == end["shrinks.md"] {
			return syscall.ENOSPC
		}
		return nil
	}
	if s.change() == nil || !slices.Contains(slices.Collect(maps.Values(s.files())), start["shrinks.md"]) {
		t.Error(s.files())
	}
}

func TestARenameOfLetterCaseFreesTheOldNameFirst(t *testing.T) {
	writes := newTransaction([]Write{{Path: "/m/kiln.md", Create: true}, {Path: "/m/Kiln.md", Delete: true}}).writes
	if !writes[0].Delete {
		t.Error(writes)
	}
}

func TestLaterWorkIsNeverMistakenForAnUndo(t *testing.T) {
	for _, now := range []string{"One.\nRelated: kiln, glaze\n", "All new.\n"} {
		if lacksChange("One.\n", "One.\nRelated: kiln\n", now) {
			t.Errorf("%q", now)
		}
	}
}

func TestUndoDoesNotGuess(t *testing.T) {
	const text = "One line.\nAnother.\n"
	for name, files := range map[string][]recordedFile{
		"with only the hash of version 1": {{Path: []byte("/b.md"), Before: []byte("Old.\n"), After: hash(text)}},
		"that a rewritten note is the renamed one": {
			{Path: []byte("/a.md"), Before: []byte(text), After: hash(""), Deleted: true},
			{Path: []byte("/b.md"), Text: []byte(text), After: hash(text), Created: true, From: []byte("/a.md")},
		},
	} {
		w := &rewinding{now: map[string]fileState{"/a.md": {}, "/b.md": {content: "All new.\n", exists: true}}}
		_, err := w.rewind(&record{Files: files})
		if err == nil {
			t.Errorf("%s: %v", name, w.now)
		}
	}
}

func TestAFileThatHasGoneIsNotWrittenAgain(t *testing.T) {
	s := newScene(t)
	err := Do(Write{Path: filepath.Join(s.dir, "gone.md"), Before: "Old.\n", After: "New.\n"})
	if !errors.Is(err, errChanged) {
		t.Error(err)
	}
	s.expect(start)
}

func TestAnAcceptedCopyIsBounded(t *testing.T) {
	defer func(usual int) { maxArchiveBytes = usual }(maxArchiveBytes)
	maxArchiveBytes = 1000
	if newScene(t).journal.Accept(Accepted{"a.md": strings.Repeat("a", 1000)}) == nil {
		t.Error("it was stored")
	}
}

func TestWithNoJournalThereIsNothingToUndo(t *testing.T) {
	s := newScene(t)
	s.journal = JournalOf(filepath.Join(s.dir, "goes.md"), s.dir)
	err := s.undo()
	if !errors.Is(err, ErrNothingToUndo) {
		t.Error(err)
	}
}
