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

func TestAMissingBinaryIsNamedButNotAfterEveryToolCall(t *testing.T) {
	m := withPlugin(t)
	m.env = append(m.env, "PATH=/usr/bin:/bin")
	m.put("app/main.go", "package main\n")
	m.converse("app", call{"Read", map[string]string{"file_path": m.at("app/main.go")}}, call{"Write", map[string]string{"file_path": m.at("app/b.go"), "content": "x"}})
	if told := m.transcripts(); !strings.Contains(told, "not found") || strings.Contains(told, "PostToolUse") {
		t.Error(told)
	}
}

func TestEachCommandOfTheSkillRunsAndOnlyThoseThatReadRunUnasked(t *testing.T) {
	m := withPlugin(t)
	const page = ".claude-plugin/mnemolint/skills/tidy/SKILL.md"
	for _, name := range strings.Fields("old-timetable ferry ferry-2 harbour engine misc") {
		m.put(m.memory()+"/"+name+".md", "---\ntype: project\n---\nOn "+name+".\n")
	}
	m.put(m.memory()+"/ferry.md", "---\ntype: project\n---\nIt moved last week.\n")
	m.put(m.memory()+"/harbour.md", "---\ntype: project\n---\nOpen at six.\n\n## Mooring fees\n\nBy the metre.\n")
	steps := strings.Replace(snippet(t, page, "version: 1"), "FOLDER", m.at(m.memory()), 1)
	bash := func(marker string) call {
		command := strings.NewReplacer("THE PLAN\n", steps, "WORD WORD", "kiln").Replace(snippet(t, page, marker))
		return call{"Bash", map[string]string{"command": strings.TrimSpace(command)}}
	}
	skill := []string{"-p", "/mnemolint:tidy", "--permission-mode", "default"}
	shown := m.claude("app", skill, bash("mnemolint plan"), call{"Read", map[string]string{"file_path": m.at(m.memory() + "/harbour.md")}},
		bash("mnemolint find"), bash("apply --diff"), bash("apply - "))
	for _, text := range []string{"A plan for", "\tBy the metre", "| The kiln is fired", "+++ b/mooring-fees.md", "Findings before", "requires approval"} {
		if got := strings.Count(shown, text); got != 1 {
			t.Errorf("Claude is shown %q %d times:\n%s", text, got, shown[max(0, len(shown)-3000):])
		}
	}
	if _, err := os.Stat(m.at(m.memory() + "/mooring-fees.md")); err == nil {
		t.Fatal("the plan was applied unasked")
	}
	m.claude("app", append(skill, "--allowedTools", "Bash(mnemolint apply *)"), bash("apply - "))
	if !strings.Contains(read(t, m.at(m.memory()+"/MEMORY.md")), "Open before booking a crossing") {
		t.Error("the plan was not applied")
	}
}

func TestAnUnlistedNoteIsToldOnceInASession(t *testing.T) {
	m := withPlugin(t)
	m.converse("app", m.writes("glaze.md", "---\ntype: project\n---\nGlaze dries for two days before the [[kiln]].\n"))
	if shown := m.claude("app", []string{"-p", "go on", "--continue"}); strings.Count(shown, "later sessions will not see") != 1 {
		t.Error(shown)
	}
}

func TestASubagentIsToldOfItsUnlistedNote(t *testing.T) {
	m := withPlugin(t)
	m.put("app/.claude/agents/potter.md", "---\nname: potter\ndescription: Makes pots\nmemory: project\n---\nYou make pots.\n")
	m.put("app/.claude/agent-memory/potter/MEMORY.md", "# Memory\n")
	m.put("app/.claude/agent-memory/potter/wheel.md", "---\ntype: project\n---\nThe wheel wobbles.\n")
	m.converse("app", call{"Agent", map[string]string{"subagent_type": "potter", "description": "pots", "prompt": "Make one."}})
	files, _ := filepath.Glob(m.at(filepath.Dir(m.memory()) + "/*/subagents/*.jsonl"))
	if len(files) != 1 || !strings.Contains(read(t, files[0]), "wheel.md line 1, error index-unlisted") {
		t.Error(files, m.transcripts())
	}
}

func TestAFullIndexGetsTheAdviceThatClaudeCodeGives(t *testing.T) {
	m := withPlugin(t)
	shown := m.converse("app", call{"Read", map[string]string{"file_path": m.at(m.memory() + "/MEMORY.md")}}, m.writes("MEMORY.md", "- [Kiln](kiln.md)\n"+strings.Repeat("# Part\n", 210)))
	if strings.Count(shown, "under 140 lines") < 2 || !strings.Contains(shown, "hub --fit") {
		t.Error(shown[max(0, len(shown)-3000):])
	}
}
