package rules

import (
	"fmt"
	"slices"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var indexMissing = lint.Rule{
	Name: "index-missing", Severity: lint.Error, Check: checkIndexMissing,
	Task: "Give the folder its MEMORY.md", Traits: lint.Structural,
}

func checkIndexMissing(pass *lint.Pass) {
	index, all := pass.Folder.Index, pass.Folder.Notes
	if index.Path != memory.IndexName {
		pass.Report(lint.Finding{
			File: index, Span: spans.Line(index, 0),
			Message: fmt.Sprintf("the index is named %s, but Claude Code looks for %s", index.Path, memory.IndexName),
			Help:    "Rename it: where letter case matters, as on Linux, it is not loaded.",
		})
	}
	if !index.Missing || len(all) == 0 {
		return
	}
	finding := lint.Finding{
		File:    index,
		Message: fmt.Sprintf("the folder has %s but no index", wording.Count(len(all), "note")),
		Help:    "Write " + memory.IndexName + " with one line for each note: - [Title](file.md) — summary",
	}
	var edits []edit.Edit
	for _, entry := range notes.Editor(pass).PlanEntries() {
		if entry.NoRoom {
			finding.Proposals = propose.Fit(pass)
		}
		if entry.Own {
			edits = append(edits, entry.Edits...)
		}
	}
	finding.Fix = lint.NewFix(edits...)
	if len(edits) == 0 && !slices.ContainsFunc(all, (*memory.File).NeedsEntry) {
		// Pinned notes need no entry, so an empty index is complete.
		finding.Fix = &lint.Fix{Edits: []lint.Edit{{}}}
	}
	pass.Report(finding)
}
