package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var indexUnlisted = lint.Rule{Name: "index-unlisted", Severity: lint.Error, Check: func(pass *lint.Pass) {
	index := pass.Folder.Index
	if index.Missing || index.Err != nil {
		return
	}
	for _, entry := range planEntries(pass) {
		finding := lint.Finding{
			File: entry.note, Span: lineAt(entry.note, 0),
			Message: "note is not listed in " + index.Path,
			Help:    entry.advice,
			Fix:     &lint.Fix{File: index, Edits: entry.edits},
		}
		if entry.obstacle != "" {
			finding = finding.WithoutFix(entry.obstacle)
		}
		pass.Report(finding)
	}
}}

func needsEntry(note *memory.File) bool { return !note.Listed && note.Err == nil && !note.Pinned() }
