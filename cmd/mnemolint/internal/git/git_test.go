package git

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

func TestGitViewsAreFileSystems(t *testing.T) {
	dir := vfs.Resolve(t.TempDir())
	files := fstest.MapFS{
		"a.md":           {Data: []byte("one")},
		"deep/er/b é.md": {Data: []byte("two")},
		"deep/gone.txt":  {},
		"deep/empty":     {},
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("../a.md", filepath.Join(dir, "deep", "link.md")); err != nil {
		t.Skip(err)
	}
	for _, args := range [][]string{
		{"init", "-q"}, {"add", "-A"}, {"-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm", "x"},
	} {
		git := exec.Command("git", args...)
		git.Dir = dir
		git.Env = []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}
		out, err := git.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	if err := os.Remove(filepath.Join(dir, "deep", "gone.txt")); err != nil {
		t.Fatal(err)
	}

	var git Git
	defer git.Close()
	atHead := func(abs string) (vfs.Location, error) { return git.At("HEAD", abs) }
	for name, open := range map[string]vfs.Opener{"tracked": git.Tracked, "staged": git.Staged, "HEAD": atHead} {
		top, err := open(dir)
		if err == nil {
			err = fstest.TestFS(top.FS, "a.md", "deep/er/b é.md", "deep/link.md")
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
