package rules

import (
	"slices"
	"strings"

	"mnemolint/lint"
)

var ignoreUnused = lint.Rule{Name: "ignore-unused", Severity: lint.Warning, Late: true, Check: func(pass *lint.Pass) {
	for _, comment := range pass.UnusedIgnores() {
		finding := lint.Finding{File: comment.File, Span: comment.Span, Subject: strings.Join(comment.Rules, ", ")}
		switch {
		case comment.Err != nil:
			finding.Message = "ignore comment names an " + comment.Err.Error()
			finding.Help = `Correct the name. A reason must come after " -- ".`
		case slices.Contains(comment.Rules, "note-multi-fact"):
			// An ignore comment for note-multi-fact records the author's judgement, so it stays
			// valid even if the rule no longer fires.
			continue
		case len(comment.Rules) == 0:
			finding.Message = "ignore comment names no rule"
			finding.Help = "Name the rules to hide, as in <!-- mnemolint-ignore link-unwritten -->."
		default:
			finding.Message = "ignore comment for " + finding.Subject + " hides nothing"
			finding.Help = "Remove it. mnemolint-ignore covers its own line and the next; mnemolint-ignore-file " +
				"covers the file."
		}
		pass.Report(finding)
	}
}}
