package rules_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/unicode/norm"

	"mnemolint/lint"
	"mnemolint/rules"
)

var update = flag.Bool("update", false, "rewrite the expected parts of the fixtures, and the table of rules")

// TestFixtures runs each archive in testdata/folders. Its comment names the
// rules to run after "select:"; its files under want/ are the findings and
// the files that --fix --unsafe-fixes changes.
func TestFixtures(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/folders/*")
	if len(paths) == 0 {
		t.Fatal("no fixtures")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { runFixture(t, path) })
	}
}

func runFixture(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, selection, _ := strings.Cut(string(archive.Comment), "select: ")
	selected := strings.Split(strings.TrimSpace(selection), ",")
	if err := lint.CheckPatterns(rules.All(), selected); err != nil {
		t.Fatalf(`the comment must end in "select: RULES": %v`, err)
	}
	files := tree{}
	got := &txtar.Archive{Comment: archive.Comment}
	for _, file := range archive.Files {
		if !strings.HasPrefix(file.Name, "want/") {
			files[file.Name] = string(file.Data)
			got.Files = append(got.Files, file)
		}
	}

	findings := files.check(t, selected...)
	got.Files = append(got.Files, txtar.File{Name: "want/findings", Data: []byte(describe(findings))})
	files.fix(t, false, selected...)
	fixed := files.fix(t, true, selected...)
	for _, name := range fixed.names() {
		if fixed[name] != files[name] {
			got.Files = append(got.Files, txtar.File{Name: "want/fixed/" + name, Data: []byte(fixed[name])})
		}
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(got), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := udiff.Unified("want", "got", string(txtar.Format(archive)),
		string(txtar.Format(got))); diff != "" {
		t.Error(diff)
	}
	checkVariants(t, files, selected, findings, fixed)
}

func describe(findings []lint.Finding) string {
	var out strings.Builder
	for _, f := range findings {
		start := f.File.Position(f.Span.Start)
		end := f.File.Position(f.Span.End)
		fix := ""
		if f.Fix != nil {
			fix = map[bool]string{false: " [safe]", true: " [unsafe]"}[f.Fix.Unsafe]
		}
		fmt.Fprintf(&out, "%s:%d:%d-%d:%d %s %s: %s%s\n", f.File.Path, start.Line, start.Column, end.Line, end.Column,
			f.Severity, f.Rule, f.Message, fix)
		for _, related := range f.Related {
			fmt.Fprintf(&out, "    %s:%d %s\n", related.File.Path, related.File.Position(related.Offset).Line,
				related.Message)
		}
	}
	return out.String()
}

// savedAs holds the ways of saving a file that must change no finding. Where
// sameFix is set, fixing and then saving must equal saving and then fixing.
var savedAs = map[string]struct {
	change  func(string) string
	sameFix bool
}{
	"crlf":            {func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }, true},
	"cr":              {func(s string) string { return strings.ReplaceAll(s, "\n", "\r") }, true},
	"byte order mark": {func(s string) string { return "\ufeff" + s }, true},
	"no last newline": {func(s string) string { return strings.TrimSuffix(s, "\n") }, true},
	"trailing spaces": {func(s string) string { return strings.ReplaceAll(s, "\n", " \n") }, false},
	"blank lines":     {func(s string) string { return s + "\n  \n\n" }, false},
	"decomposed":      {norm.NFD.String, false},
}

func checkVariants(t *testing.T, files tree, selected []string, findings []lint.Finding, fixed tree) {
	brief := func(findings []lint.Finding) (lines string) {
		for _, f := range findings {
			lines += fmt.Sprintln(f.File.Path, f.File.Position(f.Span.Start).Line, f.Rule, f.Fix != nil)
		}
		return lines
	}
	for way, saved := range savedAs {
		variant := tree{}
		for name, content := range files {
			variant[name] = saved.change(content)
		}
		diff := udiff.Unified("plain", way, brief(findings), brief(variant.check(t, selected...)))
		if diff != "" {
			t.Error(diff)
		}
		for name, content := range variant.fix(t, true, selected...) {
			_, existed := files[name]
			if existed && saved.sameFix && content != saved.change(fixed[name]) {
				t.Errorf("%s: %s is fixed to %q", way, name, content)
			}
		}
	}
}
