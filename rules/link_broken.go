package rules

import (
	"fmt"
	"path"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var linkBroken = lint.Rule{Name: "link-broken", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		for _, link := range note.Links {
			if link.Missing && link.Form == memory.MarkdownLink && !isDeadEntry(note, link) && pass.Folder.HasDirectoryFor(note, link) {
				pass.Report(lint.Finding{
					File: note, Span: link.Span, Subject: link.Target,
					Message: fmt.Sprintf("link to %s, which does not exist", quote(link.Target)),
					Help:    "Point it at the right note, or remove it.",
					Related: namesakes(pass, link),
				})
			}
		}
	})
}}

// namesakes returns the notes that a link to a missing one may have meant:
// those with its file name in another directory.
func namesakes(pass *lint.Pass, link memory.Link) []lint.Related {
	type byFileName map[string][]*memory.File
	notes := lint.Shared(pass, func(pass *lint.Pass) byFileName {
		notes := byFileName{}
		for _, note := range pass.Folder.Notes {
			notes[path.Base(note.Path)] = append(notes[path.Base(note.Path)], note)
		}
		return notes
	})[path.Base(link.Target)]

	var related []lint.Related
	for _, note := range notes[:min(len(notes), 3)] {
		related = append(related, lint.Related{File: note, Message: "has that file name"})
	}
	return related
}
