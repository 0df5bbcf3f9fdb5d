package rules_test

import (
	"maps"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules"
)

// reporter is what testing.T and rapid.T have in common.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

// tree maps paths to content.
type tree map[string]string

func (files tree) load(t reporter, selected ...string) (*memory.Folder, lint.Linter) {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	config, err := lint.ParseConfig([]byte(files[".mnemolint.yaml"]), rules.All())
	if err != nil {
		t.Fatalf("config: %v", err)
	}
	folder, err := memory.Load(fsys, ".", memory.Options{Exclude: config.Excludes})
	if err != nil {
		t.Fatalf("load: %v", err)
	}
	return folder, lint.Linter{Rules: rules.All(), Config: config, Select: selected, Repository: project{}}
}

// project is a fake git history. Each key of its map is a removed path, and the value is its new path or "".
type project struct{}

func (project) Ignores(string) bool   { return false }
func (project) MayHold(string) bool   { return false }
func (project) History() lint.History { return project{} }

func (project) Gone(_ *memory.File, path string) (lint.Removal, bool) {
	now, gone := map[string]string{
		"kiln/schedule.py": "", "kiln/cones/": "", "Kilnfile": "", "app/[id]/(shop)/page.tsx": "",
		"docs/Firing log.txt": "", "窑/温度.txt": "",
		"kiln/heat.py": "oven/heat.py", "../kiln/heat.py": "../big oven/heat.py",
	}[path]
	return lint.Removal{
		Path:        path,
		Commit:      "0123456789",
		Date:        time.Date(2026, 3, 9, 0, 0, 0, 0, time.UTC),
		NewPath:     now,
		Replacement: now,
	}, gone
}

func (files tree) check(t reporter, selected ...string) []lint.Finding {
	t.Helper()
	folder, linter := files.load(t, selected...)
	findings, err := linter.Run(folder)
	if err != nil {
		t.Fatalf("check: %v", err)
	}
	return findings
}

// fix returns the fixed tree, having asserted what must hold of every fix:
// it settles, adds no error, and leaves no fix on offer.
func (files tree) fix(t reporter, unsafe bool, selected ...string) tree {
	t.Helper()
	folder, linter := files.load(t, selected...)
	repair, err := linter.Fix(folder, unsafe)
	if err != nil {
		t.Fatalf("fix: %v", err)
	}
	fixed := maps.Clone(files)
	for _, change := range repair.Changes {
		fixed[change.Path] = change.After
	}

	// Load the fixed files again from scratch, as the next run would.
	left := fixed.check(t, selected...)
	if len(left) != len(repair.Findings) {
		t.Fatalf("%d findings are left in memory, but %d in a new run", len(repair.Findings), len(left))
	}
	for _, finding := range left {
		if finding.Fix != nil && (unsafe || !finding.Fix.Unsafe) {
			t.Fatalf("%s still offers a fix in %s", finding.Rule, finding.File.Path)
		}
	}
	before := countErrors(files.check(t))
	after := countErrors(fixed.check(t))
	for rule, count := range after {
		// A new index shows which notes it could not list.
		if count > before[rule] && (rule != "index-unlisted" || !folder.Index.Missing) {
			t.Fatalf("fixing added a %s error:\n%q", rule, fixed)
		}
	}
	return fixed
}

func countErrors(findings []lint.Finding) map[string]int {
	counts := map[string]int{}
	for _, finding := range findings {
		if finding.Severity == lint.Error {
			counts[finding.Rule]++
		}
	}
	return counts
}

func (files tree) names() []string { return slices.Sorted(maps.Keys(files)) }

func note(body string) string { return "---\ntype: project\n---\n" + body + "\n" }

// GoneNames makes every name that starts with "kiln" one that the project has lost.
func (project) GoneNames(cited map[*memory.File][]string) map[*memory.File]map[string]string {
	gone := map[*memory.File]map[string]string{}
	for file, names := range cited {
		gone[file] = map[string]string{}
		for _, name := range names {
			if strings.HasPrefix(strings.ToLower(strings.TrimLeft(name, "-")), "kiln") {
				gone[file][name] = "kiln.go"
			}
		}
	}
	return gone
}
