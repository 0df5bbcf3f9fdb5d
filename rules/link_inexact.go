package rules

import (
	"fmt"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/index"
)

var linkInexact = lint.Rule{Name: "link-inexact", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		for _, link := range file.Links {
			if !link.Inexact {
				continue
			}
			finding := lint.Finding{
				File: file, Span: link.Span, Subject: link.Target,
				Message: fmt.Sprintf("link to %s only loosely matches %s", wording.Quote(link.Target), link.To.Path),
				Help:    "Link to the file's exact name.",
			}
			exact := edit.ExactTarget(pass.Folder, file, link, link.To)
			if exact != "" {
				finding.Help = fmt.Sprintf(`Write "%s": other tools follow only the exact name.`, exact)
				finding.Fix = &lint.Fix{Edits: []lint.Edit{{Span: link.TargetSpan, Text: exact}}}
			}
			if finding.Fix != nil && file.Kind == memory.Index && !index.Room(pass).ExactLinksFit() {
				finding = finding.WithoutFix("the longer link would not fit in the index")

			}
			pass.Report(finding)
		}
	})
}}
