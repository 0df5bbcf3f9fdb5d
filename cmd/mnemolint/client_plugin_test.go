package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func withPlugin(t *testing.T) machine {
	if claudeCode == "" {
		t.Skip("MNEMOLINT_CLAUDE names no Claude Code")
	}
	t.Parallel()
	m := newMachine(t)
	for _, args := range [][]string{{"validate", absolute(t, ".")}, {"marketplace", "add", absolute(t, ".")}, {"install", "mnemolint@mnemolint"}} {
		m.claude("app", append([]string{"plugin"}, args...))
	}
	m.put(m.memory()+"/MEMORY.md", "- [Kiln](kiln.md)\n")
	m.put(m.memory()+"/kiln.md", "---\ntype: project\n---\nThe kiln is fired on Thursdays.\n")
	return m
}

func (m machine) writes(name, content string) call {
	return call{"Write", map[string]string{"file_path": m.at(filepath.Join(m.memory(), name)), "content": content}}
}

func TestThePluginTellsOfABadWriteAndOnceOfAnUnlistedNote(t *testing.T) {
	m := withPlugin(t)
	shown := m.converse("app", m.writes("glaze.md", "---\ntype: decision\n---\nGlaze dries for two days before the [[kiln]].\n"))
	for text, want := range map[string]int{"type-invalid": 1, "index-unlisted": 1, "description-missing": 0, "mnemolint:tidy": 1} {
		if got := strings.Count(shown, text); got != want {
			t.Errorf("Claude is shown %q %d times", text, got)
		}
	}
}

func TestThePluginIsSilentOnAGoodWrite(t *testing.T) {
	m := withPlugin(t)
	shown := m.converse("app", m.writes("glaze.md", "---\ntype: project\n---\nGlaze dries for two days before the [[kiln]].\n"),
		call{"Read", map[string]string{"file_path": m.at(m.memory() + "/MEMORY.md")}}, m.writes("MEMORY.md", "- [Kiln](kiln.md)\n- [Glaze](glaze.md)\n"))
	if _, err := os.Stat(m.at(m.memory() + "/glaze.md")); err != nil || strings.Contains(shown, "mnemolint: ") {
		t.Error(err, shown)
	}
}

func TestThePluginSaysOnceThatTheBinaryIsMissing(t *testing.T) {
	m := withPlugin(t)
	m.env = append(m.env, "PATH=/usr/bin:/bin")
	m.converse("app", m.writes("glaze.md", "Text.\n"))
	transcripts, _ := filepath.Glob(m.at(filepath.Dir(m.memory()) + "/*.jsonl"))
	if told := read(t, transcripts[0]); strings.Count(told, "hook_system_message") != 1 || !strings.Contains(told, "go install") || strings.Contains(told, "hook_non_blocking_error") {
		t.Error(told)
	}
}
