package audit

import (
	"fmt"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

// Action is one thing to do, and the command that does or starts it.
type Action struct {
	Summary string `json:"summary"`
	Command string `json:"command"`
	// ByHand is set if no step can fix the findings. The command then only lists them.
	ByHand bool `json:"by_hand,omitempty"`
	// Rules names the rules of the findings that the action is about.
	Rules []string `json:"rules"`
	// Step is what StepFor returns for the action's findings.
	Step string `json:"-"`
}

const mostActions = 4

// These two steps fix many findings at once, whatever their rules.
const (
	applyFixes = "--fix"
	makeRoom   = "hub --fit"
)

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

// chooseActions returns what to do first: urgent rules, then the steps that fix many findings,
// then the other rules in order of harm.
func (h *Health) chooseActions(rules []lint.Rule, command func(flags string) string) []Action {
	rules = slices.SortedStableFunc(slices.Values(rules), func(a, b lint.Rule) int { return b.Harm - a.Harm })
	rules = slices.Insert(rules, slices.IndexFunc(rules, func(rule lint.Rule) bool {
		return !rule.Traits.Has(lint.Urgent)
	}),
		lint.Rule{Name: makeRoom, Task: h.roomProblem()}, lint.Rule{
			Name: applyFixes, Task: "Apply %s", Noun: "safe fix",
		})
	byStep := map[string][]report.Finding{}
	for _, finding := range h.Findings {
		byStep[StepFor(finding)] = append(byStep[StepFor(finding)], finding)
	}
	// tasks is never nil, so that JSON has an empty array.
	tasks := []Action{}
	var others []Action
	for _, rule := range rules {
		findings := byStep[rule.Name]
		if len(findings) == 0 {
			continue
		}
		action := Action{
			Summary: strings.Replace(rule.Task, "%s", wording.Count(len(findings), rule.Noun), 1),
			Step:    rule.Name,
			Command: command("--select " + rule.Name),
		}
		switch {
		case rule.Name == applyFixes || rule.Name == makeRoom:
			action.Command = command(rule.Name)
		case slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Proposals != nil || f.Fix != nil }):
			action.Command = command("plan --select " + rule.Name)
		default:
			action.ByHand = true
		}
		for _, group := range report.ByRule(findings) {
			action.Rules = slices.Compact(append(action.Rules, group[0].Rule))
		}
		if rule.Name == makeRoom {
			action.Summary += ". Run /mnemolint:tidy in Claude Code, or move entries into hubs:"
		}
		isOnlyNearLimit := rule.Name == makeRoom && slices.Equal(action.Rules, []string{"index-near-limit"})
		switch {
		case isOnlyNearLimit:
			others = append(others, action)
		case rule.Task != "":
			tasks = append(tasks, action)
		case findings[0].Severity > lint.Info:
			action.Summary = "Look at " + wording.Count(len(findings), rule.Name+" finding")
			others = append(others, action)
		}
	}
	tasks = append(tasks, others...)
	return tasks[:min(len(tasks), mostActions)]
}

// roomProblem describes what a full index means for its owner, such as how many notes Claude cannot see.
func (h *Health) roomProblem() string {
	unlisted := h.Listed.Of - h.Listed.Count
	switch {
	case h.Index.CutLine > 0 && len(h.Index.Lost) > 0:
		return "Claude never sees " + wording.Count(len(h.Index.Lost), "note") + " at the end of the index"
	case h.Index.CutLine > 0:
		return "Claude never sees the end of the index"
	case unlisted > 0:
		return "Claude cannot see " + wording.Count(unlisted, "unlisted note") + ", and the index lacks room for all"
	}
	return fmt.Sprintf("The index is %d%% full", percent(h.Index.Used()))
}
