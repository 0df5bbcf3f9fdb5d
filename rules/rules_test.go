package rules_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mnemolint/rules"
)

// The package holds only rules: each file and each page belongs to one that All returns.
func TestEveryRuleIsRegistered(t *testing.T) {
	var registered []string
	for _, rule := range rules.All() {
		registered = append(registered, rule.Name)
	}
	declared := regexp.MustCompile(`Name: +"([a-z-]+)"`)
	files, _ := filepath.Glob("*.[gm][od]")
	for _, file := range files {
		if file == "rules.go" || strings.HasSuffix(file, "_test.go") {
			continue
		}
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.ReplaceAll(strings.TrimSuffix(file, filepath.Ext(file)), "_", "-")
		if !slices.Contains(registered, name) {
			t.Errorf("%s is not in All", file)
		}
		found := declared.FindAllSubmatch(source, -1)
		if filepath.Ext(file) == ".go" && (len(found) != 1 || string(found[0][1]) != name) {
			t.Errorf("%s must declare the rule %s and no other", file, name)
		}
	}
}

func TestAllReturnsACopy(t *testing.T) {
	for _, rule := range rules.All() {
		for _, values := range rule.Settings {
			values[0] = "changed"
		}
	}
	for _, rule := range rules.All() {
		for name, values := range rule.Settings {
			if values[0] == "changed" {
				t.Errorf("%s keeps a change to %s", rule.Name, name)
			}
		}
	}
}
