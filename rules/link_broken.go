package rules

import (
	"fmt"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/index"
	"mnemolint/rules/internal/notes"
)

var linkBroken = lint.Rule{Name: "link-broken", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		for _, link := range note.Links {
			if link.Missing && link.Form == memory.MarkdownLink && !index.IsDeadEntry(note, link) && pass.Folder.HasDirectoryFor(note, link) {
				pass.Report(lint.Finding{
					File: note, Span: link.Span, Subject: link.Target,
					Message: fmt.Sprintf("link to %s, which does not exist", wording.Quote(link.Target)),
					Help:    "Point it at the right note, or remove it.",
					Related: notes.Namesakes(pass, link),
				})
			}
		}
	})
}}
