package audit

import (
	"fmt"
	"slices"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

// Action is one thing to do, and the command that does or starts it.
type Action struct {
	Summary string `json:"summary"`
	Command string `json:"command"`
	// Rules names the rules whose findings it is about.
	Rules []string `json:"rules"`
	// Step is the StepFor of those findings.
	Step string `json:"-"`
}

const mostActions = 4

// The steps that each mend many findings, of whatever rule.
const (
	applyFixes = "--fix"
	makeRoom   = "hub --fit"
)

// advice is in order of harm: what leaks, what is not loaded, what misleads, what is hard to use.
// A step is one of those above, or else a rule.
var advice = []struct{ step, summary, noun string }{
	{"secret", "Revoke and remove %s", "secret"},
	{"sync-conflict", "Resolve %s", "sync conflict"},
	{"file-unreadable", "Save %s again as UTF-8 text", "unreadable file"},
	{makeRoom, "Make room in the index, which mends %s", "finding"},
	{applyFixes, "Apply %s", "safe fix"},
	{"index-too-long", "Shorten the index: Claude never sees its end", ""},
	{"index-missing", "Give the folder its MEMORY.md", ""},
	{"index-unlisted", "List %s", "unlisted note"},
	{"index-dead-entry", "Remove or repair %s", "dead entry"},
	{"frontmatter-missing", "Add frontmatter to %s", "note"},
	{"frontmatter-syntax", "Repair %s", "YAML error"},
	{"type-invalid", "Correct %s", "invalid type"},
	{"type-missing", "Give %s a type", "note"},
	{"index-holds-content", "Move the facts in the index into notes", ""},
	{"path-gone", "Correct %s that git shows to be gone", "cited path"},
	{"note-duplicate", "Merge %s", "near copy"},
	{"note-multi-fact", "Split %s with more than one fact", "note"},
	{"note-unlinked", "Link %s to the notes suggested", "unlinked note"},
}

// StepFor names the step that would mend a finding.
func StepFor(finding report.Finding) string {
	switch {
	case finding.FixKind() == "safe":
		return applyFixes
	case needsRoom(finding):
		return makeRoom
	}
	return finding.Rule
}

func (h *Health) chooseActions(command func(flags string) string) []Action {
	byStep := map[string][]report.Finding{}
	for _, finding := range h.Findings {
		byStep[StepFor(finding)] = append(byStep[StepFor(finding)], finding)
	}
	actions := []Action{}
	add := func(step, summary string) {
		findings := byStep[step]
		action := Action{Summary: summary, Step: step, Command: command("--select " + step)}
		switch {
		case step == applyFixes || step == makeRoom:
			action.Command = command(step)
		case len(findings) == 1 && findings[0].Remedy != nil:
			action.Command = escape.Command(findings[0].Command())
		case slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Remedy != nil || f.Fix != nil }):
			action.Command = command("tidy --select " + step)
		}
		for _, group := range report.ByRule(findings) {
			action.Rules = append(action.Rules, group[0].Rule)
		}
		action.Rules = slices.Compact(action.Rules)
		actions = append(actions, action)
		delete(byStep, step)
	}
	for _, a := range advice {
		if n := len(byStep[a.step]); n > 0 && a.noun != "" {
			add(a.step, fmt.Sprintf(a.summary, wording.Count(n, a.noun)))
		} else if n > 0 {
			add(a.step, a.summary)
		}
	}
	for _, group := range slices.Backward(report.ByRule(h.Findings)) {
		if rule := group[0].Rule; len(byStep[rule]) > 0 && group[0].Severity > lint.Info {
			add(rule, "Look at "+wording.Count(len(byStep[rule]), rule+" finding"))
		}
	}
	return actions[:min(len(actions), mostActions)]
}
