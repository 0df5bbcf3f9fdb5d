package main

import (
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// enterLongHistory makes the worst case: 100 notes from the first commit, each citing a file that was renamed later.
func enterLongHistory(b *testing.B, commits int) {
	var stream strings.Builder
	put := func(name, content string) {
		fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", name, len(content), content)
	}
	source := func(n int) string { return fmt.Sprintf("src/part%d/file%d.go", n%50, n) }
	for commit := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\ndata 0\n",
			1_700_000_000+commit*600)
		for n := 0; commit == 0 && n < 2000; n++ {
			put(source(n), source(n))
			if n < 100 {
				put(fmt.Sprintf(".claude/memory/n%d.md", n), "---\ntype: project\n---\nSee `"+source(n)+"`.\n")
			}
		}
		put(source(100+commit*7%1900), fmt.Sprint(commit))
		if commit%100 == 99 && commit < 10_000 {
			fmt.Fprintf(&stream, "R %s %[1]s.moved\n", source(commit/100))
		}
	}
	enterRepository(b, stream.String())
}

// enterRepository builds a repository from the input of git fast-import, and makes it the working directory.
func enterRepository(b *testing.B, stream string) {
	b.Chdir(b.TempDir())
	git := exec.Command("sh", "-c",
		"git init -q -b main && git fast-import --quiet && git reset -q --hard && git repack -adfq")
	git.Stdin = strings.NewReader(stream)
	out, err := git.CombinedOutput()
	if err != nil {
		b.Fatal(err, string(out))
	}
}

// BenchmarkHook shows that the hook waits at most a second for git, and returns at once for a file outside memory.
func BenchmarkHook(b *testing.B) {
	enterLongHistory(b, 50_000)
	for _, file := range []string{".claude/memory/n0.md", "src/part0/file0.go", "README.md"} {
		b.Run(filepath.Base(file), func(b *testing.B) {
			for b.Loop() {
				event := fmt.Sprintf(
					`{"hook_event_name": "PostToolUse", "tool_name": "Read", "tool_input": {"file_path": %q}}`, file,
				)
				code := run([]string{"hook"}, strings.NewReader(event), io.Discard, io.Discard)
				if code != 0 {
					b.Fatal(code)
				}
			}
		})
	}
}

func BenchmarkHistory(b *testing.B) {
	enterLongHistory(b, 10_000)
	for name, want := range map[string]int{"--ignore=name-gone": 100, "--ignore=path-gone": 0} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var out strings.Builder
				run([]string{"--format=short", name}, nil, &out, io.Discard)
				got := strings.Count(out.String(), "path-gone")
				if got != want {
					b.Fatalf("%d paths are gone", got)
				}
			}
		})
	}
}

// BenchmarkNameGone has 10,000 files of 8 KB. Each of 100 notes was written in a commit of its own, and cites a
// function that a later commit renamed and a name that the project never had. Each commit changes 30 files.
func BenchmarkNameGone(b *testing.B) {
	var stream strings.Builder
	put := func(name, content string) {
		fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", name, len(content), content)
	}
	putSource := func(n int, function string) {
		body := strings.Repeat(fmt.Sprintf("\ttotal := addUp(items[%d], rate) // per item\n", n), 180)
		put(fmt.Sprintf("src/part%d/file%d.go", n%50, n), fmt.Sprintf("func %s%d() {\n%s}\n", function, n, body))
	}
	for commit := range 102 {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\ndata 0\n",
			1_700_000_000+commit*600)
		switch commit {
		case 0:
			for n := range 10_000 {
				putSource(n, "oldName")
			}
		case 101:
			for n := range 100 {
				putSource(n+1, "newName")
			}
		default:
			note := fmt.Sprintf("---\ntype: project\n---\nCall `oldName%d` before `neverHere%[1]d`.\n", commit)
			put(fmt.Sprintf(".claude/memory/n%d.md", commit), note)
			for n := range 30 {
				putSource(200+commit*30+n, "edited")
			}
		}
	}
	enterRepository(b, stream.String())
	for b.Loop() {
		var out strings.Builder
		run([]string{"--format=short", "--select=name-gone"}, nil, &out, io.Discard)
		found := strings.Count(out.String(), "name-gone")
		if found != 100 {
			b.Fatalf("%d names are gone", found)
		}
	}
}
