package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules/internal/spans"
)

var syncConflict = lint.Rule{
	Name: "sync-conflict", Severity: lint.Error, Check: checkSyncConflict,
	Task: "Resolve %s", Noun: "sync conflict", Traits: lint.Urgent,
}

func checkSyncConflict(pass *lint.Pass) {
	for _, file := range pass.Folder.Files {
		if file.Kind == memory.ConflictCopy {
			pass.Report(lint.Finding{
				File:    file,
				Message: "this file is a conflict copy left by a sync tool",
				Help:    "Merge what it adds into the original, then delete it.",
			})
			continue
		}
		for _, conflict := range file.MergeConflicts() {
			pass.Report(lint.Finding{
				File: file, Span: spans.Line(file, conflict.Start),
				Message: "unresolved merge conflict",
				Help:    "Keep the right version, and remove the markers.",
			})
		}
	}
}
