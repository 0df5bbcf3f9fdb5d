package rules

import (
	"fmt"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

var frontmatterCut = lint.Rule{Name: "frontmatter-cut", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		for _, key := range []string{"name", "description"} {
			whole, cut := note.CutValue(key)
			if !cut {
				continue
			}
			field, _ := note.Frontmatter.Field(key)
			lost := memory.Span{Start: field.ValueSpan.End + strings.IndexByte(note.Text[field.ValueSpan.End:], '#'), End: whole.End}
			pass.Report(lint.Finding{
				File: note, Span: lost, Subject: key,
				Message: fmt.Sprintf("%s is cut short: YAML reads %s as a comment", key, wording.Quote(note.Slice(lost))),
				Help:    "Put the whole value in quotes.",
				Fix:     lint.NewFix(edit.QuoteValue(note, whole)...),
			})
		}
	})
}}
