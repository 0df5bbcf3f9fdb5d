package rules_test

import (
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEntriesStopAtTheLimit(t *testing.T) {
	for name, start := range map[string]string{
		"lines": "# Hives\n",
		"units": "# " + strings.Repeat("🐝", 10_800) + "\n",
		"crlf":  "Hives\r\n\r\n<!-- c -->\r\n",
	} {
		files := tree{"MEMORY.md": start}
		for n := range 230 {
			files[fmt.Sprintf("hive%d.md", n)] = note("Calm.")
		}
		left := files.fix(t, false, "index-*").check(t, "index-unlisted", "index-too-long")
		if len(left) == 0 || len(left) > 210 {
			t.Fatalf("%s: %d notes are left unlisted", name, len(left))
		}
		for _, finding := range left {
			if finding.Rule != "index-unlisted" || !strings.Contains(finding.Help, "hub") {
				t.Fatalf("%s: %s: %s", name, finding.Rule, finding.Help)
			}
		}
	}
}

func TestFixesKeepASecretAndNeverCopyIt(t *testing.T) {
	token := "gh" + "p_" + strings.Repeat("aB3xK9mQ2", 4)
	files := tree{"MEMORY.md": "", "a.md": "---\ndescription: Key: " + token + "\ntype: user\n---\nText.\n"}
	fixed := files.fix(t, true)
	if !strings.Contains(fixed["a.md"], `"Key: `+token+`"`) || fixed["MEMORY.md"] != "" {
		t.Errorf("%q", fixed)
	}
	left := fixed.check(t, "index-unlisted")
	if len(left) != 1 || !strings.Contains(left[0].Help, "secret") {
		t.Errorf("the reason is not given: %v", left)
	}
}

var (
	rewritable = regexp.MustCompile(`\[\[[^\]|#\n]*|\]\([^)\n]*|\]:.*|type.*`)
	word       = regexp.MustCompile(`[\pL\pN]+`)
)

// assertNoWordLost leaves out link targets and types, which a fix may rewrite.
func assertNoWordLost(t reporter, before, after tree) {
	t.Helper()
	for name, content := range before {
		for _, w := range word.FindAllString(rewritable.ReplaceAllString(content, " "), -1) {
			if !strings.Contains(after[name], w) {
				t.Fatalf("%s lost %q:\n%q\n%q", name, w, content, after[name])
			}
		}
	}
}

func TestFixingGeneratedFolders(t *testing.T) {
	seed := flag.Lookup("rapid.seed")
	if seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	names := []string{
		"a.md", "feedback_no_gloves.md", "project-été (2).md", "yard/user_fence.md", "yard/a.md", "MEMORY-old.md",
		"[x]#1.md", "蜂 箱.md",
	}
	fields := []string{
		"type: project", "type: Projet", "type: other", "type:", "metadata:\n  type: users", "name: Queen [red] `x",
		"name: a", "# comment", "pinned: true",
		"description: Rule: dry", "description: hive #4 | calm", `description: "a" or 'b' \c`,
		"description: |\n  one\n  ---", "description: see [[a]] <!--", "stray",
	}
	lines := []string{
		"", "# Title", "## Feedback", "Plain words.", "- [A](a.md) — first", "- [A](A.md) — loose",
		"* [[no-gloves]]: loose", "1. [Gone](gone.md)", "  - nested",
		"| N | About |\n|---|---|", "| [[user_fence]] | row |", "```", "<!-- note -->", "> - [B](yard/a.md)",
		"- `MEMORY-old.md`", "---", "[r]: Yard/A.md", "See [it][r].",
	}
	block := func(t *rapid.T, from []string, label string) string {
		return strings.Join(append(rapid.SliceOfN(rapid.SampledFrom(from), 0, 6).Draw(t, label), ""), "\n")
	}
	rapid.Check(t, func(t *rapid.T) {
		files := tree{}
		if rapid.IntRange(0, 4).Draw(t, "index") > 0 {
			files["MEMORY.md"] = block(t, lines, "entries") + strings.Repeat("# h\n",
				rapid.SampledFrom([]int{0, 0, 193, 197}).Draw(t, "filler"))
		}
		for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(names), 1, 5, rapid.ID).Draw(t, "names") {
			header := rapid.SampledFrom([]string{
				"---\n%s---\n", "---\n%s---\n", "\n---\n%s---\n", "---\n%s\n", "%.0s",
			}).Draw(t, "header")
			files[name] = fmt.Sprintf(header, block(t, fields, "fields")) + block(t, lines, "body")
		}
		saved := savedAs[rapid.SampledFrom([]string{"crlf", "byte order mark", "no last newline", "blank lines"}).
			Draw(t, "saved")]
		for name := range files {
			files[name] = saved.change(files[name])
		}
		assertNoWordLost(t, files, files.fix(t, false))
		files.fix(t, true)
	})
}

func FuzzFix(f *testing.F) {
	f.Add("- [A](A.md) — x\n- [A](A.md) — x\n", "\n---\nname: a: b #1\ntype: Users\n---\n[[Project-B]]\n", "Bare.\n")
	f.Add("| a | b |\n|---|---|\n| [[a]] | c |", "---\ndescription: \"x\" y\n---\n",
		"---\ntype:\n---\n- [x](gone.md)\n")
	f.Fuzz(func(t *testing.T, index, first, second string) {
		files := tree{"MEMORY.md": index, "a.md": first, "project_b.md": second}
		files.fix(t, false)
		files.fix(t, true)
	})
}

func TestNoFixCopiesAnOpaqueToken(t *testing.T) {
	token := strings.Repeat("7c1e"+"90b4", 5)
	index := (tree{
		"MEMORY.md": "", "a.md": "---\ndescription: Log in with " + token + " first\ntype: user\n---\n",
	}).fix(t, false)["MEMORY.md"]
	if index != "- [A](a.md) — Log in with … first\n" {
		t.Error(index)
	}
}
