package rules_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mnemolint/lint"
	"mnemolint/rules"
)

var (
	exampleFile   = regexp.MustCompile("(?s)`([^`\n]+)`:\n\n```[a-z]+\n(.*?)```")
	repeatedLines = regexp.MustCompile(`(.*\n)… and (\d+) more lines like that\n`)
	kindOfFix     = regexp.MustCompile(`\n## Fix\n\n(Safe|Unsafe)`)
)

func example(page, heading string) tree {
	_, section, _ := strings.Cut(page, "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	files := tree{}
	for _, match := range exampleFile.FindAllStringSubmatch(section, -1) {
		content := strings.ReplaceAll(match[2], "␀", "\x00")
		repeat := repeatedLines.FindStringSubmatch(content)
		if repeat != nil {
			n, _ := strconv.Atoi(repeat[2])
			content = strings.Replace(content, repeat[0], strings.Repeat(repeat[1], n+1), 1)
		}
		files[match[1]] = content
	}
	return files
}

func TestPages(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			for _, heading := range []string{
				"# " + rule.Name, "## What it reports", "## Why", "## Bad", "## Good", "## Fix",
			} {
				if !strings.Contains(rule.Page, heading+"\n\n") {
					t.Errorf("the page lacks %q", heading)
				}
			}
			var selected []string
			if rule.Traits.Has(lint.OnRequest) {
				selected = []string{rule.Name}
			}
			isOwn := func(finding lint.Finding) bool { return finding.Rule == rule.Name }
			bad := example(rule.Page, "Bad")
			good := example(rule.Page, "Good")
			if !slices.ContainsFunc(bad.check(t, selected...), isOwn) {
				t.Error("the bad example passes")
			}
			if len(good) == 0 || slices.ContainsFunc(good.check(t, selected...), isOwn) {
				t.Error("the good example is missing, or fails")
			}
			bad.fix(t, true)
		})
	}
}

func TestManualListsEveryRule(t *testing.T) {
	const path, header = "../docs/rules.md", "|---|---|---|---|\n"
	manual, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(string(manual), header)
	want += header
	for _, rule := range rules.All() {
		fix := ""
		match := kindOfFix.FindStringSubmatch(rule.Page)
		if match != nil {
			fix = strings.ToLower(match[1])
		}
		want += fmt.Sprintf("| [`%s`](../rules/%[1]s.md) | %s | %s | %s |\n", rule.Name, rule.Severity,
			rule.Summary, fix)
	}
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(manual) != want {
		t.Error("docs/rules.md is out of date; run: go test ./rules -update")
	}
}

func TestEveryRuleHasAPlaceInTheOrderOfHarm(t *testing.T) {
	for _, rule := range rules.All() {
		if rule.Harm == 0 {
			t.Errorf("%s is missing from worstFirst in rules.go", rule.Name)
		}
	}
}
