package rules

import (
	"fmt"
	"slices"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var indexMissing = lint.Rule{Name: "index-missing", Severity: lint.Error, Check: func(pass *lint.Pass) {
	index, notes := pass.Folder.Index, pass.Folder.Notes
	if index.Path != memory.IndexName {
		pass.Report(lint.Finding{
			File: index, Span: lineAt(index, 0),
			Message: fmt.Sprintf("the index is named %s, but Claude Code looks for %s", index.Path, memory.IndexName),
			Help:    "Rename it: where letter case matters, as on Linux, it is not loaded.",
		})
	}
	if !index.Missing || len(notes) == 0 {
		return
	}
	finding := lint.Finding{
		File:    index,
		Message: fmt.Sprintf("the folder has %s but no index", count(len(notes), "note")),
		Help:    "Write " + memory.IndexName + " with one line for each note: - [Title](file.md) — hook",
	}
	var edits []lint.Edit
	for _, entry := range planEntries(pass) {
		if entry.own {
			edits = append(edits, entry.edits...)
		}
	}
	if finding.Fix = fixWith(edits...); len(edits) == 0 && !slices.ContainsFunc(notes, needsEntry) {
		// Pinned notes need no entry, so an empty index is complete.
		finding.Fix = fixWith(insert(0, ""))
	}
	pass.Report(finding)
}}
