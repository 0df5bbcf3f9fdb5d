package rules

import (
	"fmt"
	"slices"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/index"
	"mnemolint/rules/internal/notes"
)

var indexDeadEntry = lint.Rule{Name: "index-dead-entry", Severity: lint.Error, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		for _, link := range file.Links {
			if !index.IsDeadEntry(file, link) {
				continue
			}
			finding := lint.Finding{
				File: file, Span: link.Span, Subject: link.Target,
				Message: fmt.Sprintf("entry for %s, which does not exist", wording.Quote(link.Target)),
				Help:    "Restore the note, point the entry at its new name, or remove the entry.",
				Related: notes.Namesakes(pass, link),
			}
			if line, alone := edit.OwnLine(file, link); file.Kind == memory.Index && alone && listsNothingElse(file, line) {
				finding.Fix = &lint.Fix{Unsafe: true, Edits: []lint.Edit{{Span: line}}}
			}
			pass.Report(finding)
		}
	})
}}

func listsNothingElse(file *memory.File, line memory.Span) bool {
	return len(file.EntriesIn(line)) == 0 &&
		!slices.ContainsFunc(file.LinksIn(line), func(link memory.Link) bool { return !link.Missing })
}
