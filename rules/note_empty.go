package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var noteEmpty = lint.Rule{
	Name: "note-empty", Severity: lint.Warning, Check: checkNoteEmpty,
	Traits: lint.WholeFile | lint.Slow,
}

func checkNoteEmpty(pass *lint.Pass) {
	notes.EachLive(pass, func(note *memory.File) {
		// Broken frontmatter may have swallowed the body.
		if note.Empty() && len(note.Frontmatter.Faults) == 0 {
			pass.Report(lint.Finding{
				File: note, Span: spans.Opening(note),
				Message: "note is empty: it has no body and no description",
				Help:    "Write its fact, or delete the file and its entry.",
				Advise: func(finding *lint.Finding) {
					if len(pass.Folder.Backlinks(note)) == 0 {
						finding.Proposals = propose.Drafts(note, plan.Remove{Note: note.Path})
					}
				},
			})
		}
	})
}
