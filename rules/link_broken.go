package rules

import (
	"fmt"
	"path"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
)

var linkBroken = lint.Rule{
	Name: "link-broken", Severity: lint.Warning, Check: checkLinkBroken,
	Traits: lint.Structural,
}

func checkLinkBroken(pass *lint.Pass) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		for _, link := range note.Links {
			if link.Missing && link.Form == memory.Wikilink && notes.WasWritten(pass, note, link) {
				pass.Report(lint.Finding{
					File: note, Span: link.Span, Subject: link.Target,
					Message: fmt.Sprintf("link to %s, which was removed or renamed", wording.Quote(link.Target)),
					Help:    "Restore the note, point the link at its new name, or remove the link.",
				})
			} else if isBroken(pass.Folder, note, link) {
				pass.Report(lint.Finding{
					File: note, Span: link.Span, Subject: link.Target,
					Message: fmt.Sprintf("link to %s, which does not exist", wording.Quote(link.Target)),
					Help:    "Point it at the right note, or remove it.",
					Related: notes.Namesakes(pass, link),
				})
			}
		}
	})
}

func isBroken(folder *memory.Folder, note *memory.File, link memory.Link) bool {
	namesFile := link.Form == memory.MarkdownLink && path.Ext(link.Target) != ""
	return link.Missing && namesFile && !note.IsDeadEntry(link) && folder.HasDirectoryFor(note, link)
}
