package rules

import (
	"mnemolint/lint"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/spans"
)

var indexUnlisted = lint.Rule{Name: "index-unlisted", Severity: lint.Error, Check: func(pass *lint.Pass) {
	index := pass.Folder.Index
	if index.Missing || index.Err != nil {
		return
	}
	for _, entry := range notes.Editor(pass).PlanEntries() {
		finding := lint.Finding{
			File: entry.Note, Span: spans.Line(entry.Note, 0),
			Message: "note is not listed in " + index.Path,
			Help:    entry.Advice,
			Fix:     lint.NewFix(entry.Edits...),
		}
		finding.Fix.File = entry.In
		if entry.Obstacle != "" {
			finding = finding.WithoutFix(entry.Obstacle)
		}
		pass.Report(finding)
	}
}}
