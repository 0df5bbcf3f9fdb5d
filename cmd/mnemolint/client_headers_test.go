package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules"
)

var (
	oddValues = []string{
		"one --- two", `"one --- two"`, "|\n  one\n  ---\n  two", "one---two", "one -- two", "'one ----'", "one: two",
		"see PR #12", "one # two", "C# only", "[one] two", "{one} two",
		"*one two", "&one two", "!one two", "@one two", "`one` two", "%one", `"one" and "two"`, "'it''s'", `"a\qb"`,
		`"caf\u00e9"`, ">\n  one\n  two", "one\n  two", "one\n  two: three",
		"1.10", "no", "true", "null", "2026-03-02", "- one", "? one", "one:", "one\ttwo", "窑：每周四",
		"one, two | three > four", `"never closed`, "[one, two]", "one ... two",
	}
	oddLines = []string{
		"# a comment", "# a --- comment", "tags: [a, b]", "tags:\n- a", "extra: a --- b", "extra: a: b",
		"description: again", "metadata:\n\tkey: tab", "stray words",
		"extra: &a b\nother: *a", "name: Two Words", "name: a---b", "extra:", "...",
	}
)

// unreported holds header forms that Claude Code reads differently from YAML, and that no rule
// reports. The rule's page lists them.
var unreported = []string{": 1.10", ": true", ": &one", ": !one", ": one # two", ": &a", "\ntype: user # why"}

// generateHeader gives each odd value and line a header of its own, and then mixes them.
func generateHeader(seed int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 2))
	value := "plain"
	line := ""
	typeLine := "type: user"
	newline := "\n"
	switch {
	case seed < len(oddValues):
		value = oddValues[seed]
	case seed < len(oddValues)+len(oddLines):
		line = oddLines[seed-len(oddValues)] + "\n"
	default:
		value = oddValues[random.IntN(len(oddValues))]
		newline = []string{"\n", "\r\n"}[random.IntN(2)]
		typeLine = []string{
			"type: user # why", "metadata:\n  type: user", `type: "user"`, "metadata:\n  type: user # why",
		}[random.IntN(4)]
	}
	return strings.ReplaceAll("---\ndescription: "+value+"\n"+typeLine+"\n"+line+"---\nText.\n", "\n", newline)
}

// Claude Code rewrites any header that it can parse, which shows how it read it. If mnemolint
// read it differently, there must be a finding.
func TestWhatClaudeCodeReadsOfAHeader(t *testing.T) {
	load := func(t *testing.T, text string) *memory.Folder {
		folder, err := memory.Load(fstest.MapFS{"a.md": {Data: []byte(text)}}, ".", memory.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return folder
	}
	meaning := func(note *memory.File) string {
		return fmt.Sprintf("%s: %s", note.Type(), note.WholeValue("description"))
	}
	for seed := range len(oddValues) + len(oddLines) + 24 {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			header := generateHeader(seed)
			agree(t, func() string {
				m := newMachine(t)
				m.put(m.memory()+"/MEMORY.md", "")
				m.converse("app", m.writes("a.md", header))
				note := load(t, read(t, m.at(m.memory()+"/a.md"))).Notes[0]
				if note.Session() != "" {
					return meaning(note)
				}
				return "not read"
			}, func(theirs string) string {
				folder := load(t, header)
				ours := meaning(folder.Notes[0])
				findings := lint.Linter{Rules: rules.All(), Select: []string{"frontmatter-*", "type-*"}}.Check(folder)
				switch {
				case slices.ContainsFunc(unreported, func(text string) bool { return strings.Contains(header, text) }):
				case len(findings) == 0:
					return ours + map[bool]string{true: " of " + strconv.Quote(header)}[ours != theirs]
				case ours == theirs && folder.Notes[0].Frontmatter.Faults == nil &&
					findings[0].Rule == "frontmatter-cut" && findings[0].Fix == nil:
					return "falsely " + findings[0].Message + " of " + strconv.Quote(header)
				}
				return theirs
			})
		})
	}
}
