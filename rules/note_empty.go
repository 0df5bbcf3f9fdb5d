package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var noteEmpty = lint.Rule{Name: "note-empty", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	eachNote(pass, func(note *memory.File) {
		// Broken frontmatter may have swallowed the body.
		if isEmpty(note) && len(note.Frontmatter.Faults) == 0 {
			pass.Report(lint.Finding{
				File: note, Span: opening(note),
				Message: "note is empty: it has no body and no description",
				Help:    "Write its fact, or delete the file and its entry.",
			})
		}
	})
}}
