package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"mnemolint/cmd/mnemolint/internal/baseline"
	"mnemolint/lint"
	"mnemolint/lint/plan"
	"mnemolint/rules"
)

var fencedBlock = regexp.MustCompile("(?s)```[a-z]*\n(.*?)```")

// snippet returns the first code block of a page that holds marker.
func snippet(t *testing.T, page, marker string) string {
	t.Helper()
	for _, match := range fencedBlock.FindAllStringSubmatch(read(t, absolute(t, page)), -1) {
		if strings.Contains(match[1], marker) {
			return match[1]
		}
	}
	t.Fatalf("%s has no snippet with %q", page, marker)
	return ""
}

// In a console block, each line after "$ " is run beside a copy of the example, and must print
// the lines below it. "…" stands for anything.
func TestTheManualShowsTheRealOutput(t *testing.T) {
	for _, page := range []string{"README.md", "docs/walkthrough.md"} {
		m := newMachine(t)
		m.must(".", "cp", "-R", absolute(t, "testdata/example"), "app/memory")
		for _, block := range fencedBlock.FindAllStringSubmatch(read(t, absolute(t, page)), -1) {
			if strings.HasPrefix(block[0], "```yaml") {
				m.put("app/plan.yaml", block[1])
			}
			for _, exchange := range strings.Split("\n"+block[1], "\n$ ")[1:] {
				command, shown, _ := strings.Cut(exchange, "\n")
				got, _ := m.try("app", nil, "sh", "-c", command)
				pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), "…", "(?s:.*)")
				if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(strings.TrimSpace(got)) {
					t.Errorf("%s: %s prints:\n%s", page, command, got)
				}
			}
		}
	}
}

func TestStoredFormatsInTheDocsParse(t *testing.T) {
	if _, err := lint.ParseConfig([]byte(snippet(t, "docs/configuration.md", "extra-types")), rules.All()); err != nil {
		t.Error(err)
	}
	_, err := baseline.Parse([]byte(snippet(t, "docs/configuration.md", `"folders"`)))
	if err != nil {
		t.Error(err)
	}
	if !json.Valid([]byte(snippet(t, "docs/automation.md", "PostToolUse"))) {
		t.Error("the hook settings are not JSON")
	}
}

func TestGitHubWorkflowPassesActionlint(t *testing.T) {
	actionlint := exec.Command(tool(t, "actionlint"), "-")
	actionlint.Stdin = strings.NewReader(snippet(t, "docs/automation.md", "runs-on"))
	out, err := actionlint.CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestGitLabJobWritesItsReport(t *testing.T) {
	var jobs map[string]struct {
		Script    []string
		Artifacts struct{ Reports map[string]string }
	}
	if err := yaml.Unmarshal([]byte(snippet(t, "docs/automation.md", "codequality")), &jobs); err != nil {
		t.Fatal(err)
	}
	job := jobs["memory"]
	r := messyRepository(t, "CI_MERGE_REQUEST_DIFF_BASE_SHA=HEAD")
	r.must("git", "rm", "-q", ".claude/memory/shop-notes.md")
	_, err := r.try("sh", "-c", strings.Join(job.Script[1:], " && "))
	report := read(t, filepath.Join(r.dir, job.Artifacts.Reports["codequality"]))
	if err == nil || strings.Count(report, "check_name") != 4 {
		t.Errorf("%v\n%s", err, report)
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(absolute(t, "docs/*.md"))
	link := regexp.MustCompile(`\]\(([^)#]+)`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	for _, page := range append(pages, absolute(t, "README.md")) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(page), match[1]))
			if err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestEachCommandHasAnExampleWhoseFlagsExist(t *testing.T) {
	for _, command := range newRootCommand(new(console)).Commands() {
		if command.Example == "" {
			t.Error(command.Name(), "has no example")
		}
		for _, name := range regexp.MustCompile(`(?m)[^-] --(\w[\w-]*)`).FindAllStringSubmatch(command.Example, -1) {
			if command.Flags().Lookup(name[1]) == nil && !strings.Contains(command.Example, "|") {
				t.Error(command.Name(), "has no flag", name[1])
			}
		}
	}
}

func TestTheHelpOfApplyHasEveryStepAndKeyOfTheSchema(t *testing.T) {
	keys := regexp.MustCompile(`"([a-z]+)": *\{`).
		FindAllStringSubmatch(read(t, absolute(t, "docs/plan.schema.json")), -1)
	ofJSONSchema := []string{"properties", "items", "words", "place", "not", "definitions"}
	for _, key := range keys {
		if !slices.Contains(ofJSONSchema, key[1]) && !regexp.MustCompile(`\b`+key[1]+`\b`).MatchString(applyHelp) {
			t.Errorf("apply --help lacks %q", key[1])
		}
	}
}

func TestEveryStepIsInTheHelpAndTheManual(t *testing.T) {
	sample, err := plan.Parse([]byte(read(t, absolute(t, "testdata/plans/version-1.yaml"))))
	if err != nil {
		t.Fatal(err)
	}
	manual := read(t, absolute(t, "docs/plans.md"))
	for _, step := range sample.Steps {
		verb := plan.Verb(step)
		if !strings.Contains(applyHelp, "\n  "+verb+": ") || !strings.Contains(manual, "`"+verb+": ") {
			t.Errorf("the step %s is missing from applyHelp or from docs/plans.md", verb)
		}
	}
}
