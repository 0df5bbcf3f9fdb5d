package rules

import (
	"fmt"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

var nameDuplicate = lint.Rule{Name: "name-duplicate", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	first := make(map[string]*memory.File, len(pass.Folder.Notes))
	for _, note := range pass.Folder.Notes {
		if note.Retired() {
			continue
		}
		name := norm.NFC.String(note.WholeValue("name"))
		earlier, taken := first[name]
		if !taken || name == "" {
			first[name] = note
			continue
		}
		field, _ := note.Frontmatter.Field("name")
		earlierField, _ := earlier.Frontmatter.Field("name")
		pass.Report(lint.Finding{
			File: note, Span: field.ValueSpan, Subject: name,
			Message: fmt.Sprintf("name %s is already taken by %s", wording.Quote(name), earlier.Path),
			Help:    "Rename one of the two, or merge them: a link by this name can only reach one.",
			Related: []lint.Related{
				{File: earlier, Offset: earlierField.ValueSpan.Start, Message: "has the same name"},
			},
		})
	}
}}
