package rules

import (
	"mnemolint/lint"
	"mnemolint/rules/internal/index"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var indexUnlisted = lint.Rule{
	Name: "index-unlisted", Severity: lint.Error, Check: checkIndexUnlisted,
	Task: "List %s", Noun: "unlisted note", Traits: lint.Structural | lint.Transient | lint.TellAtStop,
}

func checkIndexUnlisted(pass *lint.Pass) {
	file := pass.Folder.Index
	if file.Missing || file.Err != nil {
		return
	}
	message := "note is not listed in " + file.Path
	if pass.MessagesOnly() {
		// Finding the right place for each entry is most of this rule's work.
		for _, note := range pass.Folder.Notes {
			if note.NeedsEntry() {
				pass.Report(lint.Finding{File: note, Span: spans.Line(note, 0), Message: message, Help: "List it."})
			}
		}
		return
	}
	for _, entry := range notes.Editor(pass).PlanEntries() {
		finding := lint.Finding{
			File: entry.Note, Span: spans.Line(entry.Note, 0),
			Message: message,
			Help:    entry.Advice,
			Fix:     lint.NewFix(entry.Edits...),
		}
		finding.Fix.File = entry.In
		if entry.Obstacle != "" {
			finding = finding.WithoutFix(entry.Obstacle)
		}
		if entry.NoRoom {
			finding.Help = finding.Help + " To make room, " + index.RoomAdvice + "."
			finding.Proposals = propose.Fit(pass)
		}
		pass.Report(finding)
	}
}
