package audit

import (
	"fmt"
	"slices"

	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

// Action is one thing to do, and the command that starts it.
type Action struct {
	Summary string `json:"summary"`
	Command string `json:"command"`
}

const mostActions = 4

// advice is in order of harm: what leaks, what is not loaded, what misleads, what is hard to use.
var advice = []struct{ rule, summary, noun string }{
	{"secret", "Revoke and remove %s", "secret"},
	{"sync-conflict", "Resolve %s", "sync conflict"},
	{"file-unreadable", "Save %s again as UTF-8 text", "unreadable file"},
	{"index-too-long", "Shorten the index: Claude never sees its end", ""},
	{"", "Apply %s", "safe fix"},
	{"index-missing", "Give the folder its MEMORY.md", ""},
	{"index-unlisted", "Make room in the index for %s", "unlisted note"},
	{"index-dead-entry", "Remove or repair %s", "dead entry"},
	{"frontmatter-missing", "Add frontmatter to %s", "note"},
	{"frontmatter-syntax", "Repair %s", "YAML error"},
	{"type-invalid", "Correct %s", "invalid type"},
	{"type-missing", "Give %s a type", "note"},
	{"index-holds-content", "Move the facts in the index into notes", ""},
	{"index-near-limit", "Make room in the index before it is cut", ""},
	{"note-duplicate", "Merge %s", "near copy"},
	{"note-multi-fact", "Split %s with more than one fact", "note"},
	{"note-unlinked", "Link %s to the notes suggested", "unlinked note"},
}

func (h *Health) chooseActions(command func(flags string) string) []Action {
	byHand := map[string]int{}
	for _, finding := range h.Findings {
		// The count under "" is of the findings that --fix mends.
		if finding.FixKind() == "safe" {
			byHand[""]++
		} else {
			byHand[finding.Rule]++
		}
	}
	actions := []Action{}
	for _, a := range advice {
		if byHand[a.rule] == 0 {
			continue
		}
		action := Action{a.summary, command("--select " + a.rule)}
		if a.noun != "" {
			action.Summary = fmt.Sprintf(a.summary, wording.Count(byHand[a.rule], a.noun))
		}
		if a.rule == "" {
			action.Command = command("--fix")
		}
		actions = append(actions, action)
		delete(byHand, a.rule)
	}
	for _, group := range slices.Backward(report.ByRule(h.Findings)) {
		if rule := group[0].Rule; byHand[rule] > 0 && group[0].Severity > lint.Info {
			actions = append(actions, Action{"Look at " + wording.Count(byHand[rule], rule+" finding"), command("--select " + rule)})
		}
	}
	return actions[:min(len(actions), mostActions)]
}
