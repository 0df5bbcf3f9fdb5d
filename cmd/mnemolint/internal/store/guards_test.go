package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestANewFileNeverReplacesAnother(t *testing.T) {
	for n, reached := 0, true; reached; n++ {
		s, wrote := newScene(t), false
		reached, _ = at(n, func() error {
			_, err := os.Lstat(filepath.Join(s.dir, "new.md"))
			if wrote = err != nil; wrote {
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
	if _, told := s.journal.Interrupted(); failure == nil || !failure.Stuck || !told || s.files()["grows.md"] != "theirs" {
		t.Error(failure, told, s.files())
	}
}

func TestUndoWritesThroughNoLinkAndOverNoNewFile(t *testing.T) {
	for name, meddle := range map[string]func(scene) error{
		"a link": func(s scene) error {
			s.put("other.txt", end["grows.md"])
			return errors.Join(os.Remove(filepath.Join(s.dir, "grows.md")), os.Symlink("other.txt", filepath.Join(s.dir, "grows.md")))
		},
		"a new file": func(s scene) error { s.put("goes.md", "theirs"); return nil },
		"an edit":    func(s scene) error { s.put("deep/er/new.md", "theirs"); return nil },
	} {
		s := newScene(t)
		if err := errors.Join(s.change(), meddle(s)); err != nil {
			t.Fatal(err)
		}
		before := s.files()
		if s.undo() == nil {
			t.Errorf("%s: it was undone", name)
		}
		s.expect(before)
	}
}

func TestADamagedRecordIsRefused(t *testing.T) {
	for from, to := range map[string]string{`"L2EubWQ="`: `"YS5tZA=="`, `"ABC"`: `"../x"`, `"created":false`: `"created":true`, `"version":1`: `"version":0`, "}]}": ""} {
		if _, err := parseRecord([]byte(strings.Replace(versionOne, from, to, 1))); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("with %s: %v", to, err)
		}
	}
}

func TestNothingIsWrittenWithoutItsRecord(t *testing.T) {
	s := newScene(t)
	if _, err := at(0, func() error { return syscall.ENOSPC }, s.change); !errors.Is(err, ErrNoJournal) {
		t.Error(err)
	}
	s.expect(start)
}
