package rules

import (
	"fmt"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

var linkAmbiguous = lint.Rule{Name: "link-ambiguous", Severity: lint.Info, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		for _, link := range file.Links {
			if !link.Ambiguous {
				continue
			}
			finding := lint.Finding{
				File: file, Span: link.Span, Subject: link.Target,
				Message: fmt.Sprintf("%s fits several notes equally well", wording.Quote(link.Target)),
				Help:    "Write the path of the one that is meant.",
			}
			fitting := pass.Folder.Find(link.Target)
			if len(fitting) == 0 {
				fitting = []*memory.File{link.To}
			}
			const mostShown = 5
			for _, note := range fitting[:min(len(fitting), mostShown)] {
				finding.Related = append(finding.Related, lint.Related{
					File: note, Message: "for this one, write [[" + pass.Folder.WikiTarget(file, note) + "]]",
				})
			}
			pass.Report(finding)
		}
	})
}}
