package rules

import (
	"fmt"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
)

var linkUnwritten = lint.Rule{
	Name: "link-unwritten", Severity: lint.Info, Check: checkLinkUnwritten,
	Traits: lint.Structural,
}

func checkLinkUnwritten(pass *lint.Pass) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		for _, link := range note.Links {
			if link.Missing && link.Form == memory.Wikilink && !notes.WasWritten(pass, note, link) {
				pass.Report(lint.Finding{
					File: note, Span: link.Span, Subject: link.Target,
					Message: fmt.Sprintf("no note is called %s", wording.Quote(link.Target)),
					Help:    "Write that note, or correct the link.",
				})
			}
		}
	})
}
