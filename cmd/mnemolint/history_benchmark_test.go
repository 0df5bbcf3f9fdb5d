package main

import (
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
)

// BenchmarkHistory is the worst case: 100 notes from the first of 10,000 commits, each citing a file that was renamed later.
func BenchmarkHistory(b *testing.B) {
	var stream strings.Builder
	put := func(name, content string) {
		fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", name, len(content), content)
	}
	source := func(n int) string { return fmt.Sprintf("src/part%d/file%d.go", n%50, n) }
	for commit := range 10_000 {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\ndata 0\n", 1_700_000_000+commit*600)
		for n := 0; commit == 0 && n < 2000; n++ {
			if put(source(n), source(n)); n < 100 {
				put(fmt.Sprintf(".claude/memory/n%d.md", n), "---\ntype: project\n---\nSee `"+source(n)+"`.\n")
			}
		}
		if put(source(100+commit*7%1900), fmt.Sprint(commit)); commit%100 == 99 {
			fmt.Fprintf(&stream, "R %s %[1]s.moved\n", source(commit/100))
		}
	}
	b.Chdir(b.TempDir())
	git := exec.Command("sh", "-c", "git init -q -b main && git fast-import --quiet && git reset -q --hard && git repack -adfq")
	git.Stdin = strings.NewReader(stream.String())
	if out, err := git.CombinedOutput(); err != nil {
		b.Fatal(err, string(out))
	}
	for name, want := range map[string]int{"--select=*": 100, "--ignore=path-gone": 0} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var out strings.Builder
				run([]string{"--format=short", name}, nil, &out, io.Discard)
				if got := strings.Count(out.String(), "path-gone"); got != want {
					b.Fatalf("%d paths are gone", got)
				}
			}
		})
	}
}
