package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var secret = lint.Rule{
	Name: "secret", Severity: lint.Error, Check: checkSecret,
	Task: "Revoke and remove %s", Noun: "secret", Traits: lint.Urgent | lint.Confidential,
}

func checkSecret(pass *lint.Pass) {
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		for _, found := range file.Secrets {
			// An unlabelled repeat of a secret is masked but not reported. The finding is at the labelled occurrence.
			if found.Kind == "" {
				continue
			}
			pass.Report(lint.Finding{
				// A Kind is a fixed name, which baselines and fingerprints hold: reword the message, never the Kind.
				File: file, Span: found.Span, Subject: found.Kind,
				// The first release reported any token after a label under one of these subjects,
				// which old baselines may hold.
				FormerSubjects: []string{"a key or token", "a password"},
				Message:        "this looks like " + found.Kind,
				Help: "Revoke it, and write down only where it is kept. Memory is sent to the model, and " +
					"often committed.",
			})
		}
	})
}
