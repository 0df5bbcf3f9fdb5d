package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestReviewShowsAndRestoresWhatClaudeCodeWrote(t *testing.T) {
	m := withPlugin(t)
	const glaze, clay = "---\nname: Glaze Notes\ntags: [wet, slow]\ntype: project \n---\nGlaze dries for two days. " +
		"[[kiln]]\n", "---\ntype: user\n---\nClay is red. [[kiln]]\n"
	m.put(m.memory()+"/glaze.md", glaze)
	m.put(m.memory()+"/clay.md", clay)
	m.must(".", "cp", "-R", m.at(m.memory()), "before")
	m.must("app", m.mnemolint, "review", "--accept")
	reads := func(name string) call {
		return call{"Read", map[string]string{"file_path": m.at(m.memory() + "/" + name)}}
	}
	m.converse("app", m.writes("wheel.md", "---\ntype: user\n---\nThe wheel wobbles.\n"),
		reads("glaze.md"), m.writes("glaze.md", glaze), reads("clay.md"),
		m.writes("clay.md", "---\ntype: user\n---\nNothing.\n"),
		reads("kiln.md"), call{
			"Edit", map[string]string{
				"file_path": m.at(m.memory() + "/kiln.md"), "old_string": "Thursdays", "new_string": "Mondays",
			},
		})
	shown, _ := m.try("app", nil, m.mnemolint, "review")
	if !strings.Contains(shown, ": 3 changes") || !strings.Contains(shown, "[-Thursdays-]{+Mondays+}") ||
		strings.Contains(shown, "glaze.md") {
		t.Error(shown)
	}
	told := m.converse("app")
	if strings.Contains(told, "mnemolint review") || !strings.Contains(m.transcripts(), "3 changes") {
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

// benchFolder is a generated folder on which benchmarks run the real binary.
type benchFolder struct {
	*testing.B
	root string
}

// newBenchFolder writes notes that are all listed in the index, in groups of seven that share a word.
func newBenchFolder(b *testing.B, notes int) benchFolder {
	f := benchFolder{b, b.TempDir()}
	var index strings.Builder
	for i := range notes {
		f.writeNote(i, "fired")
		fmt.Fprintf(&index, "- [Pot %d](n%[1]d.md) — where it stands\n", i)
	}
	write(b, filepath.Join(f.root, "memory/MEMORY.md"), index.String())
	return f
}

func (f benchFolder) writeNote(i int, word string) {
	body := strings.Repeat(fmt.Sprintf("Pot p%d is %s beside q%d. ", i, word, i/7), 40)
	write(f, fmt.Sprintf("%s/memory/n%d.md", f.root, i), "---\ntype: user\n---\n"+body+"\n")
}

// run returns the state of the finished process.
func (f benchFolder) run(args ...string) *os.ProcessState {
	command := exec.Command("mnemolint", args...)
	command.Dir = f.root
	command.Env = append(command.Environ(), "XDG_STATE_HOME="+f.root+"/state")
	out, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() > 1 {
		f.Fatal(string(out))
	}
	return command.ProcessState
}

// BenchmarkReading has ten changed notes among 5,000. Compare each command with check.
func BenchmarkReading(b *testing.B) {
	f := newBenchFolder(b, 5000)
	f.run("review", "--accept", "memory")
	for i := range 10 {
		f.writeNote(i, "glazed")
	}
	for _, command := range []string{"check", "review", "list --full --page 2"} {
		b.Run(command, func(b *testing.B) {
			for b.Loop() {
				f.run(strings.Fields(command + " memory")...)
			}
		})
	}
}
