package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var descriptionMissing = lint.Rule{Name: "description-missing", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	notes.Each(pass, func(note *memory.File) {
		name, named := note.Frontmatter.Field("name")
		description, _ := note.Frontmatter.Field("description")
		nested, _ := note.Frontmatter.Field("metadata.description")
		// Claude Code saves a note that has only a type with an empty name.
		named = named && (note.WholeValue("name") != "" || note.Type() == "" && !notes.HasPinKey(note))
		_, cut := note.CutValue("description")
		described := cut || notes.HasValue(description) || notes.HasValue(nested)
		if !named || described || note.Empty() {
			return
		}
		pass.Report(lint.Finding{
			File: note, Span: spans.Field(name),
			Message: "note has a name but no description",
			Help:    `Add "description:" with one line that says when the note matters.`,
			Advise: func(finding *lint.Finding) {
				text := notes.Editor(pass).DraftDescription(note)
				if text != "" && edit.CanSetFields(note) {
					finding.Proposals = propose.Drafts(note, plan.Set{Note: note.Path, Description: text})
				}
			},
		})
	})
}}
