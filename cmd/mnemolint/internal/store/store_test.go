package store

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

var (
	start = map[string]string{"grows.md": "one", "shrinks.md": "two three four", "goes.md": "five"}
	end   = map[string]string{
		"grows.md":       "one three",
		"shrinks.md":     "two",
		"deep/er/new.md": "four five",
		"deep":           "",
		"deep/er":        "",
	}
)

// scene is a folder, and a change that moves text between its files in every way.
type scene struct {
	*testing.T
	dir     string
	journal *Journal
}

func newScene(t *testing.T) scene {
	s := scene{T: t, dir: vfs.Resolve(t.TempDir())}
	s.journal = JournalOf(t.TempDir(), s.dir)
	for name, content := range start {
		s.put(name, content)
	}
	t.Cleanup(func() { beforeStep = func() error { return nil } })
	return s
}

func (s scene) put(name, content string) {
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o640); err != nil {
		s.Fatal(err)
	}
}

func (s scene) change() error {
	var writes []Write
	for _, name := range []string{"goes.md", "shrinks.md", "grows.md", "deep/er/new.md"} {
		writes = append(writes, Write{
			Path:   filepath.Join(s.dir, name),
			Before: start[name],
			After:  end[name],
			Create: start[name] == "",
			Delete: end[name] == "",
		})
	}
	return s.journal.Do(Operation{Command: "test", Writes: writes})
}

func (s scene) undo() error {
	_, err := s.journal.Undo(UndoOptions{Changes: 1})
	return err
}

func (s scene) files() map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(s.dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(filepath.Join(s.dir, name))
		files[name] = string(content)
		return nil
	})
	delete(files, ".")
	return files
}

func (s scene) expect(want map[string]string) {
	s.Helper()
	got := s.files()
	if !maps.Equal(got, want) {
		s.Fatalf("the folder holds %q, want %q", got, want)
	}
}

// at runs do, and calls trouble before its step number n. It reports whether there was such a step.
func at(n int, trouble func() error, do func() error) (reached bool, err error) {
	steps := 0
	beforeStep = func() error {
		steps++
		if steps-1 == n {
			return trouble()
		}
		return nil
	}
	defer func() {
		reached = steps > n
		beforeStep = func() error { return nil }
		cause := recover()
		if cause != nil && cause != "killed" {
			panic(cause)
		}
	}()
	return false, do()
}

func TestAFailureAtAnyStepChangesAllOrNothing(t *testing.T) {
	full := func() error { return syscall.ENOSPC }
	for n, reached := 0, true; reached; n++ {
		s := newScene(t)
		var err error
		reached, err = at(n, full, s.change)
		if err != nil {
			s.expect(start)
			if !errors.Is(s.undo(), ErrNothingToUndo) {
				t.Fatalf("step %d left a record", n)
			}
			if err := s.change(); err != nil {
				t.Fatal(err)
			}
		}
		s.expect(end)
		_, err = at(n, full, s.undo)
		if err != nil {
			s.expect(end)
			err = s.undo()
		}
		s.expect(start)
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestAKillAtAnyStepLosesNoTextAndIsUndone(t *testing.T) {
	kill := func() error { panic("killed") }
	for _, killUndo := range []bool{false, true} {
		for n, reached := 0, true; reached; n++ {
			s := newScene(t)
			victim := s.change
			if killUndo {
				victim = s.undo
				if s.change() != nil {
					t.Fatal("the change failed")
				}
			}
			reached, _ = at(n, kill, victim)
			visible := s.files()
			maps.DeleteFunc(visible, func(name, _ string) bool { return !strings.HasSuffix(name, ".md") })
			text := strings.Fields(strings.Join(slices.Collect(maps.Values(visible)), " "))
			if len(slices.Compact(slices.Sorted(slices.Values(text)))) != 5 {
				t.Fatalf("a kill at step %d left %q", n, visible)
			}
			_, told := s.journal.Interrupted()
			if !told && !maps.Equal(s.files(), start) && !maps.Equal(s.files(), end) {
				t.Fatalf("a kill at step %d goes unmentioned", n)
			}
			err := s.undo()
			if err != nil && !errors.Is(err, ErrNothingToUndo) {
				t.Fatal(err)
			}
			s.expect(start)
		}
	}
}

func TestAnotherWriterAtAnyStepKeepsItsText(t *testing.T) {
	for _, name := range []string{"grows.md", "shrinks.md", "goes.md"} {
		for n, reached := 0, true; reached; n++ {
			s := newScene(t)
			reached, _ = at(n, func() error { s.put(name, "theirs"); return nil }, s.change)
			err := s.undo()
			if reached && (s.files()[name] != "theirs" || err == nil) {
				t.Fatalf("at step %d, %s lost the other writer's text: %q (%v)", n, name, s.files(), err)
			}
		}
	}
}

func TestAReadOnlyFileStopsAll(t *testing.T) {
	for name := range start {
		s := newScene(t)
		if err := os.Chmod(filepath.Join(s.dir, name), 0o440); err != nil {
			t.Fatal(err)
		}
		failure, _ := errors.AsType[*Error](s.change())
		if failure == nil || filepath.Base(failure.Path) != name {
			t.Errorf("%s: %v", name, failure)
		}
		s.expect(start)
	}
}

func TestModesStayAndTheJournalIsPrivateAndBounded(t *testing.T) {
	s := newScene(t)
	if err := errors.Join(s.change(), s.undo()); err != nil {
		t.Fatal(err)
	}
	for name := range start {
		info, _ := os.Stat(filepath.Join(s.dir, name))
		if info.Mode().Perm() != 0o640 {
			t.Errorf("%s is %v", name, info.Mode())
		}
	}
	again := Operation{Writes: []Write{{Path: filepath.Join(s.dir, "goes.md"), Before: "five", After: "five"}}}
	for range mostRecords + 2 {
		if err := s.journal.Do(again); err != nil {
			t.Fatal(err)
		}
	}
	kept := len(s.journal.records())
	if kept != mostRecords+2 {
		t.Errorf("only %d of today's records are kept", kept)
	}
	for _, name := range s.journal.records() {
		if err := os.Chtimes(name, time.Time{}, time.Now().Add(-2*recent)); err != nil {
			t.Fatal(err)
		}
	}
	s.journal.prune()
	records := s.journal.records()
	dir, _ := os.Stat(s.journal.dir)
	file, _ := os.Stat(records[0])
	if len(records) != mostRecords || (dir.Mode()|file.Mode())&0o077 != 0 {
		t.Errorf("%d records, with the modes %v and %v", len(records), dir.Mode(), file.Mode())
	}
}

// versionOne must open in every later release.
const versionOne = `{"version":1,"command":"rm ` +
	`a","id":"ABC","directories":null,` +
	`"files":[{"path":"L2EubWQ=","before":"b25l","mode":420,"after":"","created":false,"deleted":true}]}`

func TestRecordsOfVersionOneOpenAndLaterOnesSayWhy(t *testing.T) {
	r, err := parseRecord([]byte(versionOne))
	if err != nil {
		t.Fatal(err)
	}
	files := newRewinding(UndoOptions{}, t.TempDir())
	_, err = files.rewind(r)
	want := []Write{{Path: "/a.md", After: "one", Create: true, Mode: 0o644}}
	if err != nil || !slices.Equal(files.netWrites(), want) {
		t.Error(files.netWrites(), err)
	}
	if _, err := parseRecord([]byte(`{"version": 3, "files": 3}`)); err == nil ||
		!strings.Contains(err.Error(), "upgrade") {
		t.Error(err)
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(versionOne)
	f.Fuzz(func(t *testing.T, content string) {
		r, err := parseRecord([]byte(content))
		if err != nil {
			return
		}
		for _, file := range r.Files {
			if !filepath.IsAbs(string(file.Path)) ||
				filepath.Dir(temporary("/a/b.md", r.ID, 0, "new")) != filepath.Dir("/a/b.md") {
				t.Errorf("%q could write anywhere", content)
			}
		}
	})
}

func TestAnAcceptedCopyOfThisFormatOpensAndALaterOneIsNamed(t *testing.T) {
	content, err := os.ReadFile("../../../../testdata/accepted-version-1.zip")
	if err != nil {
		t.Fatal(err)
	}
	if accepted, err := acceptedFormat.decode(content); err != nil || len(accepted) != 2 ||
		accepted["窑/kiln.md"].Content != "Hot\xff\n" {
		t.Error(accepted, err)
	}
	if _, err := acceptedFormat.decode([]byte(strings.Replace(string(content), "version 1", "version 2",
		1))); err == nil || errors.Is(err, ErrDamaged) {
		t.Error(err)
	}
}

func TestAcceptingThatStopsAtAnyStepLeavesTheOldCopy(t *testing.T) {
	journal := JournalOf(t.TempDir(), t.TempDir())
	if err := journal.Accept(Accepted{"a.md": "old"}); err != nil {
		t.Fatal(err)
	}
	usual := beforeStep
	defer func() { beforeStep = usual }()
	for stop := range 2 {
		beforeStep = func() error {
			stop--
			if stop < 0 {
				return errChanged
			}
			return nil
		}
		err := journal.Accept(Accepted{"a.md": "new"})
		accepted, _ := journal.Accepted()
		if err == nil || accepted["a.md"] != "old" {
			t.Error(accepted, err)
		}
	}
}
