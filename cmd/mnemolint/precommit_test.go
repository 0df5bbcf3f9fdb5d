package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// repository runs real commands in a directory.
type repository struct {
	*testing.T
	dir string
	env []string
}

func newRepository(t *testing.T, env ...string) repository {
	// If the tests themselves run in a git hook, its variables point at the wrong repository.
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	r := repository{
		t, t.TempDir(), slices.Concat(inherited, gitIdentity, []string{
			"GIT_CONFIG_GLOBAL=" + os.DevNull, "XDG_STATE_HOME=" + t.TempDir(),
		}, env),
	}
	r.must("git", "init", "-q")
	return r
}

func (r repository) try(args ...string) (string, error) {
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Env = r.dir, r.env
	out, err := command.CombinedOutput()
	return string(out), err
}

func (r repository) must(args ...string) string {
	r.Helper()
	out, err := r.try(args...)
	if err != nil {
		r.Fatalf("%v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(out)
}

func (r repository) commitIsStopped(by string) {
	r.Helper()
	out, err := r.try("git", "commit", "-m", "bad")
	if err == nil || !strings.Contains(out, by) {
		r.Fatalf("the commit was not stopped by %q:\n%s", by, out)
	}
}

// messyRepository has the example folder committed, findings and all.
func messyRepository(t *testing.T, env ...string) repository {
	r := newRepository(t, env...)
	if err := os.CopyFS(filepath.Join(r.dir, ".claude", "memory"),
		os.DirFS(absolute(t, "testdata/example"))); err != nil {
		t.Fatal(err)
	}
	r.must("git", "add", "-A")
	r.must("git", "commit", "-qm", "start")
	return r
}

// assertGuarded makes the commits that every recipe must let pass or stop.
func (r repository) assertGuarded() {
	r.Helper()
	write(r.T, filepath.Join(r.dir, "code.txt"), "unrelated")
	r.must("git", "add", "-A")
	r.must("git", "commit", "-m", "old findings stop nothing")

	r.must("git", "rm", "-q", ".claude/memory/shop-notes.md")
	r.commitIsStopped("index-dead-entry")
	r.must("git", "reset", "-q", "--hard")

	index := filepath.Join(r.dir, ".claude", "memory", "MEMORY.md")
	write(r.T, filepath.Join(filepath.Dir(index), "oven.md"),
		"---\ntype: project\n---\nThe oven heats before the [[dough-sheet]] is read.\n")
	write(r.T, index, read(r.T, index)+"- [Oven](oven.md) — heating\n")
	r.must("git", "add", index)
	r.commitIsStopped("until you git add it")
	r.must("git", "add", "-A")
	r.must("git", "commit", "-m", "a whole new note")
}

func TestPreCommitInstallsFromAGitURL(t *testing.T) {
	preCommit := tool(t, "pre-commit")
	source := newRepository(t)
	for _, dir := range []string{"cmd", "lint", "rules"} {
		if err := os.CopyFS(filepath.Join(source.dir, dir), os.DirFS(absolute(t, dir))); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range []string{"go.mod", "go.sum", ".pre-commit-hooks.yaml"} {
		write(t, filepath.Join(source.dir, file), read(t, absolute(t, file)))
	}
	source.must("git", "add", "-A")
	source.must("git", "commit", "-qm", "release")

	// pre-commit moves GOPATH, which would move the module cache too.
	r := messyRepository(t, "PRE_COMMIT_HOME="+t.TempDir(), "GOMODCACHE="+source.must("go", "env", "GOMODCACHE"))
	config := strings.NewReplacer("/path/to/mnemolint", source.dir, "COMMIT", source.must("git", "rev-parse", "HEAD")).
		Replace(snippet(t, "docs/automation.md", "repo: file://"))
	write(t, filepath.Join(r.dir, ".pre-commit-config.yaml"), config)
	r.must(preCommit, "install")
	r.assertGuarded()

	write(t, filepath.Join(r.dir, ".pre-commit-config.yaml"),
		strings.Replace(config, "id: mnemolint", "id: mnemolint-fix", 1))
	r.must("git", "add", "-A")
	r.commitIsStopped("files were modified")
	r.must("git", "commit", "-am", "with the entry that the hook added")
	if !strings.Contains(r.must("git", "show", "HEAD:.claude/memory/MEMORY.md"), "allergen-labels.md") {
		t.Error("the fix was not committed")
	}
}

func TestLocalPreCommitHook(t *testing.T) {
	r := messyRepository(t, "PRE_COMMIT_HOME="+t.TempDir())
	write(t, filepath.Join(r.dir, ".pre-commit-config.yaml"), snippet(t, "docs/automation.md", "repo: local"))
	r.must(tool(t, "pre-commit"), "install")
	r.assertGuarded()
	out, err := r.try("pre-commit", "run", "--all-files")
	if err == nil || !strings.Contains(out, "type-invalid") {
		t.Errorf("--all-files checks nothing:\n%s", out)
	}
	r.must("pre-commit", "run", "--from-ref", "HEAD~1", "--to-ref", "HEAD")
}

func TestPlainGitHook(t *testing.T) {
	r := messyRepository(t)
	write(t, filepath.Join(r.dir, ".git", "hooks", "pre-commit"), snippet(t, "docs/automation.md", "#!/bin/sh"))
	r.assertGuarded()
}

func TestTheFirstPushIsNotStoppedByOldFindings(t *testing.T) {
	r := messyRepository(t, "PRE_COMMIT_HOME="+t.TempDir())
	config := strings.Replace(snippet(t, "docs/automation.md", "repo: local"), "[pre-commit]", "[pre-push]", 1)
	write(t, filepath.Join(r.dir, ".pre-commit-config.yaml"), config)
	r.must("git", "add", "-A")
	r.must("git", "commit", "-qm", "hook")
	r.must(tool(t, "pre-commit"), "install", "--hook-type", "pre-push")
	remote := t.TempDir()
	r.must("git", "init", "-q", "--bare", remote)
	r.must("git", "remote", "add", "origin", remote)
	out := r.must("git", "push", "origin", "HEAD")
	if !strings.Contains(out, "Passed") {
		t.Error(out)
	}
}

func TestAMergeIsNotStoppedByTheOtherBranchsFindings(t *testing.T) {
	for _, conflicts := range []bool{true, false} {
		r := messyRepository(t)
		commitFile := func(name, content string) {
			write(t, filepath.Join(r.dir, name), content)
			r.must("git", "add", "-A")
			r.must("git", "commit", "-qm", "change")
		}
		r.must("git", "checkout", "-qb", "other")
		commitFile(".claude/memory/untyped.md", "No header.\n")
		if conflicts {
			commitFile("code.txt", "one")
		}
		r.must("git", "checkout", "-q", "-")
		commitFile("code.txt", "two")
		for _, hook := range []string{"pre-commit", "pre-merge-commit"} {
			write(t, filepath.Join(r.dir, ".git", "hooks", hook), snippet(t, "docs/automation.md", "#!/bin/sh"))
		}
		if !conflicts {
			r.must("git", "merge", "--no-edit", "other")
			continue
		}
		_, _ = r.try("git", "merge", "other")
		write(t, filepath.Join(r.dir, ".claude/memory/new.md"), "No header either.\n")
		r.must("git", "add", "-A")
		r.commitIsStopped("new.md")
		r.must("git", "rm", "-qf", ".claude/memory/new.md")
		r.must("git", "commit", "-m", "merge")
	}
}
