package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var secret = lint.Rule{Name: "secret", Severity: lint.Error, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		for _, found := range file.Secrets {
			// A bare repeat is masked, but the place that gives it away is the finding.
			if found.Kind == "" {
				continue
			}
			pass.Report(lint.Finding{
				File: file, Span: found.Span, Subject: found.Kind,
				Message: "this looks like " + found.Kind,
				Help:    "Revoke it, and write down only where it is kept. Memory is sent to the model, and often committed.",
			})
		}
	})
}}
