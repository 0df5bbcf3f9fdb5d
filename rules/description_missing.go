package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var descriptionMissing = lint.Rule{Name: "description-missing", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	eachNote(pass, func(note *memory.File) {
		name, named := note.Frontmatter.Field("name")
		description, _ := note.Frontmatter.Field("description")
		nested, _ := note.Frontmatter.Field("metadata.description")
		if _, cut := cutValue(note, "description"); !named || cut || hasValue(description) || hasValue(nested) || isEmpty(note) {
			return
		}
		pass.Report(lint.Finding{
			File: note, Span: fieldSpan(name),
			Message: "note has a name but no description",
			Help:    `Add "description:" with one line that says when the note matters.`,
		})
	})
}}
