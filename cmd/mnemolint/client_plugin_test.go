package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func withPlugin(t *testing.T) machine {
	if claudeCode == "" {
		t.Skip("MNEMOLINT_CLAUDE names no Claude Code")
	}
	t.Parallel()
	m := newMachine(t)
	for _, args := range [][]string{
		{"validate", absolute(t, ".")}, {"marketplace", "add", absolute(t, ".")}, {"install", "mnemolint@mnemolint"},
	} {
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
	shown := m.converse("app", m.writes("glaze.md",
		"---\ntype: decision\n---\nGlaze dries for two days before the [[kiln]].\n"))
	for text, want := range map[string]int{
		"type-invalid": 1, "index-unlisted": 1, "description-missing": 0, "mnemolint:tidy": 1,
	} {
		got := strings.Count(shown, text)
		if got != want {
			t.Errorf("Claude is shown %q %d times", text, got)
		}
	}
}

func TestThePluginIsSilentOnAGoodWrite(t *testing.T) {
	m := withPlugin(t)
	shown := m.converse("app", m.writes("glaze.md",
		"---\ntype: project\n---\nGlaze dries for two days before the [[kiln]].\n"),
		call{
			"Read", map[string]string{"file_path": m.at(m.memory() + "/MEMORY.md")},
		}, m.writes("MEMORY.md", "- [Kiln](kiln.md)\n- [Glaze](glaze.md)\n"))
	_, err := os.Stat(m.at(m.memory() + "/glaze.md"))
	if err != nil || strings.Contains(shown, "mnemolint: ") {
		t.Error(err, shown)
	}
}

func TestAMissingBinaryIsNamedButNotAfterEveryToolCall(t *testing.T) {
	m := withPlugin(t)
	m.env = append(m.env, "PATH=/usr/bin:/bin")
	m.put("app/main.go", "package main\n")
	m.converse("app", call{"Read", map[string]string{"file_path": m.at("app/main.go")}}, call{
		"Write", map[string]string{"file_path": m.at("app/b.go"), "content": "x"},
	})
	told := m.transcripts()
	if !strings.Contains(told, "not found") || strings.Contains(told, "PostToolUse") {
		t.Error(told)
	}
}

const skillPage = ".claude-plugin/mnemolint/skills/tidy/SKILL.md"

var runSkill = []string{"-p", "/mnemolint:tidy", "--permission-mode", "default"}

func bash(command string) call {
	return call{"Bash", map[string]string{"command": strings.TrimSpace(command)}}
}

// skillCommands returns the commands in the skill's code blocks, in order. A command with a plan is its whole block.
func skillCommands(t *testing.T) []string {
	var commands []string
	for _, block := range fencedBlock.FindAllStringSubmatch(read(t, absolute(t, skillPage)), -1) {
		if strings.Contains(block[1], "<<") {
			commands = append(commands, block[1])
		} else {
			commands = append(commands, strings.Split(strings.TrimSpace(block[1]), "\n")...)
		}
	}
	return commands
}

func TestTheSkillsCommandsRunUnaskedAndExitZero(t *testing.T) {
	m := withPlugin(t)
	m.put(m.memory()+"/ferry.md", "---\ntype: project\n---\nIt leaves from the south quay.\n")
	inline := []string{
		"mnemolint list --entries --page 1", "mnemolint list --full --note kiln --note ferry", "mnemolint plan",
		"mnemolint apply --help",
	}
	for _, folder := range []string{"", " -- " + m.at(m.memory())} {
		var calls []call
		for _, command := range slices.Concat(skillCommands(t), inline) {
			if !strings.Contains(command, "apply") {
				command += folder
			}
			calls = append(calls, bash(command))
		}
		shown := m.claude("app", runSkill, calls...)
		_, results, _ := strings.Cut(shown, "that they have seen a change")
		for _, text := range []string{"requires approval", "Exit code"} {
			if strings.Contains(results, text) {
				t.Errorf("Claude is shown %q:\n%s", text, results)
			}
		}
		inOrder := `(?s)Put it all back.*index-unlisted.*Page 1 of 1.*Findings before.*\+\+\+ b/.*Nothing was ` +
			`lost.*A plan for.*keep: NOTE`
		if !regexp.MustCompile(inOrder).MatchString(results) {
			t.Errorf("Claude is shown:\n%s", results)
		}
	}
}

func TestTheSkillGrantsNoWriteAndNoReadOutsideTheFolder(t *testing.T) {
	m := withPlugin(t)
	m.put(m.memory()+"/ferry.md", "---\ntype: project\n---\nIt leaves from the south quay.\n")
	m.put("diary.txt", "nobody else's business")
	before := filesIn(m.at(m.memory()))
	calls := []call{{"Read", map[string]string{"file_path": m.at("diary.txt")}}}
	for _, command := range skillCommands(t) {
		if strings.Contains(command, "<<") {
			calls = append(calls, bash(strings.Replace(command, " --diff", "", 1)))
			calls = append(calls, bash(strings.Replace(command, " - <<", " --diff=false - <<", 1)))
			continue
		}
		for _, flag := range []string{"--fix", "--write-baseline b.json", "--replace", "--snapshot=false --accept"} {
			calls = append(calls, bash(command+" "+flag), bash(command+" -- "+m.at(m.memory())+" "+flag))
		}
	}
	shown := m.claude("app", runSkill, calls...)
	state, _ := filepath.Glob(m.at("home/.local/state/mnemolint/*/*.zip"))
	if !maps.Equal(before, filesIn(m.at(m.memory()))) || len(state) > 0 || len(filesIn(m.at("app"))) != 2 {
		t.Error("something was written unasked:", state, filesIn(m.at("app")))
	}
	if strings.Contains(shown, "nobody else's business") || !strings.Contains(shown, "requires approval") {
		t.Error(shown[max(0, len(shown)-3000):])
	}
}

func TestAnUnlistedNoteIsToldOnceInASession(t *testing.T) {
	m := withPlugin(t)
	m.converse("app", m.writes("glaze.md", "---\ntype: project\n---\nGlaze dries for two days before the [[kiln]].\n"))
	shown := m.claude("app", []string{"-p", "go on", "--continue"})
	if strings.Count(shown, "later sessions will not see") != 1 {
		t.Error(shown)
	}
}

func TestASubagentIsToldOfItsUnlistedNote(t *testing.T) {
	m := withPlugin(t)
	m.put("app/.claude/agents/potter.md",
		"---\nname: potter\ndescription: Makes pots\nmemory: project\n---\nYou make pots.\n")
	m.put("app/.claude/agent-memory/potter/MEMORY.md", "# Memory\n")
	m.put("app/.claude/agent-memory/potter/wheel.md", "---\ntype: project\n---\nThe wheel wobbles.\n")
	m.converse("app", call{
		"Agent", map[string]string{"subagent_type": "potter", "description": "pots", "prompt": "Make one."},
	})
	files, _ := filepath.Glob(m.at(filepath.Dir(m.memory()) + "/*/subagents/*.jsonl"))
	if len(files) != 1 || !strings.Contains(read(t, files[0]), "wheel.md line 1, error index-unlisted") {
		t.Error(files, m.transcripts())
	}
}

func TestAFullIndexGetsTheAdviceThatClaudeCodeGives(t *testing.T) {
	m := withPlugin(t)
	shown := m.converse("app", call{
		"Read", map[string]string{"file_path": m.at(m.memory() + "/MEMORY.md")},
	}, m.writes("MEMORY.md", "- [Kiln](kiln.md)\n"+strings.Repeat("# Part\n", 210)))
	if strings.Count(shown, "under 140 lines") < 2 || !strings.Contains(shown, "hub --fit") {
		t.Error(shown[max(0, len(shown)-3000):])
	}
}

func TestEachReminderReachesTheModelOnce(t *testing.T) {
	m := withPlugin(t)
	const old = "---\ndescription: Card payments are planned with Paylane\ntype: project\n---\n" +
		"The checkout webhook for Paylane is still to be built. [[kiln]]\n"
	const later = "---\ndescription: Card payments are live\ntype: project\n---\n" +
		"The checkout webhook now uses Tillpoint, and Paylane is closed. [[kiln]]\n"
	m.put(m.memory()+"/MEMORY.md",
		"- [Kiln](kiln.md)\n- [Payments](pay-plan.md) — webhook not built\n- [Live](pay-live.md)\n")
	m.put(m.memory()+"/pay-plan.md", old)
	file := m.at(m.memory() + "/pay-plan.md")
	edit := func(from, to string) call {
		return call{"Edit", map[string]string{"file_path": file, "old_string": from, "new_string": to}}
	}
	shown := m.converse("app", m.writes("pay-live.md", later), m.writes("pay-live.md", later+"More.\n"),
		call{"Read", map[string]string{"file_path": file}}, edit("are planned", "were planned"),
		edit("were planned", "were tried"))
	for _, text := range []string{"may overtake or repeat", "pay-plan.md: Card payments are planned", "still reads: "} {
		count := strings.Count(shown, text)
		if count != 1 {
			t.Errorf("Claude is shown %q %d times", text, count)
		}
	}
}
