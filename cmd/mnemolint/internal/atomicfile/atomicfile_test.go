package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"mnemolint/lint/memory"
)

func existing(t *testing.T, content string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "a.md")
	if err := os.WriteFile(name, []byte(content), 0o640); err != nil {
		t.Fatal(err)
	}
	return name
}

func assertOnly(t *testing.T, name, want string) {
	t.Helper()
	content, _ := os.ReadFile(name)
	if entries, _ := os.ReadDir(filepath.Dir(name)); string(content) != want || len(entries) != 1 {
		t.Errorf("the file holds %q, want %q; the directory holds %v", content, want, entries)
	}
}

func TestAFileWrittenMeanwhileIsLeftAlone(t *testing.T) {
	name := existing(t, "old")
	pending, err := prepare(Write{Path: name, Before: "old", After: "fixed"})
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte("new"), 0o640); err != nil {
		t.Fatal(err)
	}
	if err := pending.commit(); !errors.Is(err, errChanged) {
		t.Error(err)
	}
	assertOnly(t, name, "new")
}

func TestAFileCreatedMeanwhileIsLeftAlone(t *testing.T) {
	name := existing(t, "theirs")
	if err := Do(Write{Path: name, After: "ours", Create: true}); !errors.Is(err, errChanged) {
		t.Error(err)
	}
	assertOnly(t, name, "theirs")
}

func TestAKillBeforeTheRenameLeavesNoNote(t *testing.T) {
	name := existing(t, "old")
	if _, err := prepare(Write{Path: name, Before: "old", After: "fixed"}); err != nil {
		t.Fatal(err)
	}
	folder, err := memory.Load(os.DirFS(filepath.Dir(name)), ".", memory.Options{})
	if err != nil || len(folder.Files) != 1 || folder.Files[0].Text != "old" {
		t.Error(folder.Files, err)
	}
}

func TestTheModeStays(t *testing.T) {
	name := existing(t, "old")
	before, _ := os.Stat(name)
	if err := Do(Write{Path: name, Before: "old", After: "fixed"}); err != nil {
		t.Fatal(err)
	}
	if after, _ := os.Stat(name); after.Mode() != before.Mode() {
		t.Errorf("%v became %v", before.Mode(), after.Mode())
	}
	assertOnly(t, name, "fixed")
}
