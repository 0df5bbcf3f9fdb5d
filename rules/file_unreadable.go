package rules

import "mnemolint/lint"

var fileUnreadable = lint.Rule{
	Name: "file-unreadable", Severity: lint.Error, Check: checkFileUnreadable,
	Task: "Save %s again as UTF-8 text", Noun: "unreadable file", Traits: lint.Urgent,
}

func checkFileUnreadable(pass *lint.Pass) {
	for _, file := range pass.Folder.Files {
		if file.Err != nil {
			pass.Report(lint.Finding{
				File:    file,
				Message: "not checked: it " + file.Err.Error(),
				Help: "Make it a readable UTF-8 text file within the limits, or list it under exclude in " +
					".mnemolint.yaml.",
			})
		}
	}
}
