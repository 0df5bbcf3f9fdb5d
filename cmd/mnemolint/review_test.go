package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestReviewShowsAndRestoresWhatClaudeCodeWrote(t *testing.T) {
	m := withPlugin(t)
	const glaze, clay = "---\nname: Glaze Notes\ntags: [wet, slow]\ntype: project \n---\nGlaze dries for two days. [[kiln]]\n", "---\ntype: user\n---\nClay is red. [[kiln]]\n"
	m.put(m.memory()+"/glaze.md", glaze)
	m.put(m.memory()+"/clay.md", clay)
	m.must(".", "cp", "-R", m.at(m.memory()), "before")
	m.must("app", m.mnemolint, "review", "--accept")
	reads := func(name string) call {
		return call{"Read", map[string]string{"file_path": m.at(m.memory() + "/" + name)}}
	}
	m.converse("app", m.writes("wheel.md", "---\ntype: user\n---\nThe wheel wobbles.\n"),
		reads("glaze.md"), m.writes("glaze.md", glaze), reads("clay.md"), m.writes("clay.md", "---\ntype: user\n---\nNothing.\n"),
		reads("kiln.md"), call{"Edit", map[string]string{"file_path": m.at(m.memory() + "/kiln.md"), "old_string": "Thursdays", "new_string": "Mondays"}})
	shown, _ := m.try("app", nil, m.mnemolint, "review")
	if !strings.Contains(shown, ": 3 changes") || !strings.Contains(shown, "[-Thursdays-]{+Mondays+}") || strings.Contains(shown, "glaze.md") {
		t.Error(shown)
	}
	if told := m.converse("app"); strings.Contains(told, "mnemolint review") || !strings.Contains(m.transcripts(), "3 changes") {
		t.Error("the user alone should be told of what waits")
	}
	m.must("app", m.mnemolint, "review", "--restore", "--note", "wheel", "--note", "clay", "--note", "kiln")
	m.must(".", "diff", "-r", "--exclude", "glaze.md", "before", m.at(m.memory()))
}

// transcripts returns Claude Code's own record of the sessions, which holds what the user was shown.
func (m machine) transcripts() (all string) {
	files, _ := filepath.Glob(m.at(filepath.Dir(m.memory()) + "/*.jsonl"))
	for _, file := range files {
		all += read(m.T, file)
	}
	return all
}

// BenchmarkReview has ten changed notes among 5,000. Compare review with check.
func BenchmarkReview(b *testing.B) {
	dir := b.TempDir()
	run := func(args ...string) {
		command := exec.Command("mnemolint", append(args, filepath.Join(dir, "memory"))...)
		command.Env = append(command.Environ(), "XDG_STATE_HOME="+dir)
		if out, _ := command.CombinedOutput(); command.ProcessState.ExitCode() > 1 {
			b.Fatal(string(out))
		}
	}
	note := func(i int, word string) {
		write(b, fmt.Sprintf("%s/memory/n%d.md", dir, i), fmt.Sprintf("---\ntype: user\n---\n%s\n", strings.Repeat(fmt.Sprintf("Pot p%d is %s beside q%d. ", i, word, i/7), 40)))
	}
	for i := range 5000 {
		note(i, "fired")
	}
	run("review", "--accept")
	for i := range 10 {
		note(i, "glazed")
	}
	for _, command := range []string{"check", "review"} {
		b.Run(command, func(b *testing.B) {
			for b.Loop() {
				run(command)
			}
		})
	}
}
