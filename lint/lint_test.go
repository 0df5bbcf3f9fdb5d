package lint

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"mnemolint/lint/memory"
)

func folderWith(t *testing.T, note string) *memory.Folder {
	t.Helper()
	folder, err := memory.Load(fstest.MapFS{"MEMORY.md": {}, "a.md": {Data: []byte(note)}}, ".", memory.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// replacing returns a rule that reports each old in a file, and offers to replace it.
func replacing(name, old, replacement string) Rule {
	return Rule{Name: name, Severity: Warning, Check: func(pass *Pass) {
		pass.Each(pass.Folder.Files, func(file *memory.File) {
			for start := range len(file.Text) {
				if strings.HasPrefix(file.Text[start:], old) {
					span := memory.Span{Start: start, End: start + len(old)}
					pass.Report(Finding{
						File: file, Span: span, Subject: old, Fix: &Fix{Edits: []Edit{{Span: span, Text: replacement}}},
					})
				}
			}
		})
	}}
}

func TestHarmfulFixesAreRefused(t *testing.T) {
	for cause, rule := range map[string]Rule{
		"never finish":          replacing("grow", "user", "users"),
		"break the frontmatter": replacing("break", "user", "a: b"),
		"NUL":                   replacing("nul", "user", "\x00"),
		"load limit": {Name: "fill", Severity: Info, Check: func(pass *Pass) {
			pass.Report(Finding{File: pass.Folder.Index, Fix: &Fix{Edits: []Edit{{Text: strings.Repeat("x\n", 201)}}}})
		}},
	} {
		repair, err := Linter{Rules: []Rule{rule}}.Fix(folderWith(t, "---\ntype: user\n---\n"), false)
		if repair != nil || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestOverlappingFixesTakeTurns(t *testing.T) {
	repair, err := Linter{
		Rules: []Rule{replacing("one", "ab", "Xb"), replacing("two", "bc", "Y")},
	}.Fix(folderWith(t, "\ufeffabc"), false)
	if err != nil || len(repair.Fixed) != 2 || repair.Changes[0].After != "\ufeffXY" {
		t.Error(repair, err)
	}
}

func TestFingerprintsSurviveMovesAndStayApart(t *testing.T) {
	fingerprints := func(note, scope string) (all []string) {
		for _, finding := range (Linter{Rules: []Rule{replacing("x", "x", "")}}).Check(folderWith(t, note)) {
			all = append(all, finding.Fingerprint(scope))
		}
		return all
	}
	first := fingerprints("x x", "m")
	if !slices.Equal(first, fingerprints("moved\n\nx\n\nx", "m")) || first[0] == first[1] ||
		first[0] == fingerprints("x", "n")[0] {
		t.Error(first)
	}
}

var configRules = []Rule{
	{Name: "note-unlinked", Severity: Warning, Settings: map[string][]string{"direction": {"outgoing", "either"}}},
	{Name: "note-empty", Severity: Warning},
}

func TestConfigErrorsGiveLineAndRemedy(t *testing.T) {
	for config, want := range map[string]string{
		"paths: [a]\nexlude: [b]":                    `line 2: unknown key "exlude"; did you mean "exclude"?`,
		"rules: {note-unlinkd: off}":                 `did you mean "note-unlinked"?`,
		"rules: {note-empty: warn}":                  `did you mean "warning"?`,
		"rules: [note-empty]":                        `expected "key: value" pairs`,
		"settings: {note-unlinked: {directon: x}}":   `did you mean "direction"?`,
		"settings: {note-unlinked: {direction: up}}": "use one of: outgoing, either",
		"exclude: ['[a']":                            "not a valid glob",
		"per-file-ignores: {a: [index-*]}":           `unknown rule "index-*"`,
		"fail-on: fatal":                             "use one of: info, warning, error, never",
		"baseline: a\nbaseline: b":                   `line 2: key "baseline" is repeated`,
		"paths: [":                                   "line 1",
	} {
		_, err := ParseConfig([]byte(config), configRules)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", config, err, want)
		}
	}
}

func TestSelectingByFullNameOverridesOff(t *testing.T) {
	config, err := ParseConfig([]byte("rules: {note-empty: error, note-*: off}"), configRules)
	if err != nil {
		t.Fatal(err)
	}
	for selected, want := range map[string]string{
		"note-*": "note-empty error", "note-unlinked": "note-unlinked warning",
	} {
		active := Linter{Rules: configRules, Config: config, Select: []string{selected}}.Active()
		if len(active) != 1 || active[0].Name+" "+active[0].Severity.String() != want {
			t.Errorf("%s: %v", selected, active)
		}
	}
}

func FuzzIgnoreComments(f *testing.F) {
	for _, seed := range []string{
		"<!-- mnemolint-ignore x -- why -->\nx", "x <!--mnemolint-ignore-file [, * —-->",
		"<!-- mnemolint-ignore\n x,,y -->x\n\nx",
	} {
		f.Add(seed)
	}
	late := Rule{Name: "unused", Severity: Info, Late: true, Check: func(pass *Pass) { pass.UnusedIgnores() }}
	f.Fuzz(func(t *testing.T, note string) {
		folder := folderWith(t, note)
		shown := len(Linter{Rules: []Rule{replacing("x", "x", ""), late}}.Check(folder))
		all := strings.Count(folder.Notes[0].Text, "x")
		if shown > all || shown < all && !strings.Contains(note, "mnemolint-ignore") {
			t.Errorf("%d of %d findings are shown", shown, all)
		}
	})
}

func TestARulesMistakeIsAnErrorThatNamesIt(t *testing.T) {
	reporting := func(build func(file *memory.File) Finding) Rule {
		return Rule{Severity: Info, Check: func(pass *Pass) { pass.Report(build(pass.Folder.Notes[0])) }}
	}
	unordered := []Edit{{Span: memory.Span{Start: 2, End: 3}}, {Span: memory.Span{End: 1}}}
	for cause, rule := range map[string]Rule{
		"no File": reporting(func(*memory.File) Finding { return Finding{} }),
		"lies outside": reporting(func(file *memory.File) Finding {
			return Finding{File: file, Span: memory.Span{End: 99}}
		}),
		"a Related": reporting(func(file *memory.File) Finding {
			return Finding{File: file, Related: []Related{{}}}
		}),
		"out of order": reporting(func(file *memory.File) Finding {
			return Finding{File: file, Fix: &Fix{Edits: unordered}}
		}),
		`for "size"`: {Severity: Info, Check: func(pass *Pass) { pass.Setting("size") }},
		`no "size"`:  {Severity: Info, Check: func(pass *Pass) { pass.Number("size") }},
		"Severity":   {Check: func(*Pass) {}},
		"no Check":   {Severity: Info},
		"boom":       {Severity: Info, Check: func(*Pass) { panic("boom") }},
	} {
		rule.Name = "mine"
		linter := Linter{Rules: []Rule{rule}}
		folder := folderWith(t, "abc")
		_, runErr := linter.Run(folder)
		_, fixErr := linter.Fix(folder, false)
		for _, err := range []error{runErr, fixErr} {
			if err == nil || !strings.Contains(err.Error(), `rule "mine"`) || !strings.Contains(err.Error(), cause) {
				t.Errorf("want %q, got %v", cause, err)
			}
		}
		found := linter.Check(folder)
		if len(found) != 1 || found[0].Rule != "mine" || found[0].Severity != Error {
			t.Errorf("%s: Check gives %v", cause, found)
		}
	}
	_, err := ParseConfig([]byte("settings: {mine: {size: 1}}"), nil)
	if err == nil || !strings.Contains(err.Error(), "mine") {
		t.Error(err)
	}
}

func TestSharedValuesStayApart(t *testing.T) {
	type tally struct{ builds int }
	builds := 0
	build := func(*Pass) tally { builds++; return tally{builds} }
	rule := func(name string) Rule {
		return Rule{Name: name, Severity: Info, Check: func(pass *Pass) {
			own := Shared(pass, func(*Pass) []string { return []string{name} })
			if own[0] != name || Shared(pass, build).builds != 1 {
				t.Errorf("%s got %v after %d builds", name, own, builds)
			}
		}}
	}
	Linter{Rules: []Rule{rule("one"), rule("two")}}.Check(folderWith(t, ""))
}

func TestNumericSettings(t *testing.T) {
	var got float64
	rules := []Rule{
		{
			Name:     "long",
			Severity: Info,
			Numbers:  map[string]Number{"words": {Default: 5, Min: 1, Max: 9}},
			Check:    func(pass *Pass) { got = pass.Number("words") },
		},
	}
	for text, want := range map[string]float64{"": 5, "settings: {long: {words: 2.5}}": 2.5} {
		config, err := ParseConfig([]byte(text), rules)
		(Linter{Rules: rules, Config: config}).Check(folderWith(t, ""))
		if err != nil || got != want {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, value := range []string{"10", "many", "NaN"} {
		_, err := ParseConfig([]byte("settings: {long: {words: "+value+"}}"), rules)
		if err == nil || !strings.Contains(err.Error(), "from 1 to 9") {
			t.Errorf("%s: %v", value, err)
		}
	}
}

func TestUTF16IsReadButNotRewritten(t *testing.T) {
	repair, err := Linter{Rules: []Rule{replacing("x", "é", "e")}}.Fix(folderWith(t, "\xff\xfea\x00\xe9\x00"), false)
	if err != nil || len(repair.Changes) > 0 || len(repair.Findings) != 1 ||
		!strings.Contains(repair.Findings[0].Help, "UTF-16") {
		t.Error(repair, err)
	}
}

func TestAConfigAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{
		"exclude: [“é/**”]", `exclude: [é\**]`, `exclude: ['é\']`, "exclude: [e\u0301]",
		"fail-on: error\n---\nexclude: [é]",
		"\ufeffexclude:\r\n  - é\r\n", "\xff\xfee\x00x\x00c\x00l\x00u\x00d\x00e\x00:\x00 \x00\xe9\x00",
	} {
		config, err := ParseConfig([]byte(text), configRules)
		if err != nil || !config.Excludes("é/a.md") || !config.Excludes("e\u0301/a.md") || config.Excludes("a.md") {
			t.Errorf("%q: %v", text, err)
		}
	}
	for text, cause := range map[string]string{
		"exclude:\n\t- old":   "line 2 holds a tab",
		"fail-on:\u00a0error": "no-break",
		"fail-on：error":       "full-width",
	} {
		_, err := ParseConfig([]byte(text), configRules)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestNoSafeFixEditsASecretOrAnExcludedFile(t *testing.T) {
	repair, err := Linter{Rules: []Rule{replacing("x", "xxxx", "y")}}.Fix(folderWith(t,
		"password: k4Rw"+"2mZq7Lx9"), false)
	if err != nil || len(repair.Changes) > 0 || !strings.Contains(repair.Findings[0].Help, "touch a secret") {
		t.Error(repair, err)
	}
	folder, _ := memory.Load(fstest.MapFS{"a.md": {}, "b.md": {}}, ".", memory.Options{Exclude: func(path string) bool {
		return path == "b.md"
	}})
	findings := Linter{Rules: []Rule{{Name: "far", Severity: Info, Check: func(pass *Pass) {
		pass.Report(Finding{File: folder.At("a.md"), Fix: &Fix{File: folder.At("b.md"), Edits: []Edit{{Text: "x"}}}})
	}}}}.Check(folder)
	if findings[0].Fix != nil {
		t.Error("an excluded file is to be fixed")
	}
}
