package lint

import (
	"strings"
	"testing"

	"mnemolint/lint/plan"
)

func TestTheGateHeedsTheConfigAndNotTheSelection(t *testing.T) {
	noY := Rule{Name: "no-y", Severity: Info, Check: func(pass *Pass) {
		note := pass.Folder.Notes[0]
		if strings.Contains(note.Text, "y") {
			pass.Report(Finding{File: note})
		}
	}}
	rules := []Rule{replacing("swap", "x", "y"), noY}
	for text, refused := range map[string]bool{"": false, "rules: {no-y: error}": true} {
		config, _ := ParseConfig([]byte(text), rules)
		linter := Linter{Rules: rules, Config: config, Select: []string{"swap"}}
		_, applyErr := linter.Apply(folderWith(t, "x"), plan.Fix{})
		_, fixErr := linter.Fix(folderWith(t, "x"), false)
		if (applyErr != nil) != refused || (fixErr != nil) != refused {
			t.Errorf("with %q: %v, %v", text, applyErr, fixErr)
		}
	}
}

func TestClosuresOfOneFunctionShareNothing(t *testing.T) {
	type word string
	var builders []func(*Pass) word
	for _, w := range []word{"one", "two"} {
		builders = append(builders, func(*Pass) word { return w })
	}
	var got string
	rule := Rule{Name: "both", Severity: Info, Check: func(pass *Pass) {
		got = string(Shared(pass, builders[0]) + Shared(pass, builders[1]))
	}}
	(Linter{Rules: []Rule{rule}}).Check(folderWith(t, ""))
	if got != "onetwo" {
		t.Error(got)
	}
}

func TestAdviceThatFailsIsTheRulesMistake(t *testing.T) {
	for _, advise := range []func(*Finding){func(*Finding) { panic("oops") }, func(f *Finding) {
		f.Related = []Related{{}}
	}} {
		linter := Linter{Rules: []Rule{{Name: "rash", Severity: Info, Check: func(pass *Pass) {
			pass.Report(Finding{File: pass.Folder.Notes[0], Help: "as it was", Advise: advise})
		}}}}
		_, err := linter.Run(folderWith(t, ""))
		if err == nil || !strings.Contains(err.Error(), `rule "rash"`) {
			t.Error(err)
		}
		linter.Brief = true
		finding := linter.Check(folderWith(t, ""))[0]
		finding.Complete()
		if finding.Help != "as it was" || finding.Related != nil {
			t.Error(finding)
		}
	}
}

func TestARemedyIsDerivedForOlderPrograms(t *testing.T) {
	rule := Rule{Name: "drop", Severity: Info, Check: func(pass *Pass) {
		note := pass.Folder.Notes[0]
		pass.Report(Finding{File: note, Proposals: []plan.Proposal{{Step: plan.Remove{Note: note.Path, Unlink: true}}}})
	}}
	finding := Linter{Rules: []Rule{rule}}.Check(folderWith(t, ""))[0]
	remedy := finding.Remedy
	if remedy.Verb != "rm" || remedy.Flags[0] != "--unlink" || remedy.Notes[0] != finding.File {
		t.Error(remedy)
	}
}
