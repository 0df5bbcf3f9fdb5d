package rules

import (
	"fmt"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
	"mnemolint/rules/internal/names"
)

var nameGone = lint.Rule{
	Name: "name-gone", Severity: lint.Info, Check: checkNameGone,
	Task: "Correct %s that the project no longer has", Noun: "cited name", Traits: lint.Slow | lint.OnRequest,
}

func checkNameGone(pass *lint.Pass) {
	history, canSearch := pass.Repository.History().(lint.NameHistory)
	if !canSearch {
		return
	}
	citations := map[*memory.File][]names.Cited{}
	cited := map[*memory.File][]string{}
	for _, file := range pass.Folder.Files {
		if file.Retired() || file.Excluded {
			continue
		}
		for _, citation := range names.In(file) {
			// The name of a note is not code, even if a file of the project once mentioned it.
			if len(pass.Folder.Find(citation.Name)) == 0 {
				citations[file] = append(citations[file], citation)
				cited[file] = append(cited[file], citation.Name)
			}
		}
	}
	for file, holders := range history.GoneNames(cited) {
		reportGoneNames(pass, file, citations[file], holders)
	}
}

// reportGoneNames gives one finding for each name. holders maps each name that is gone to a file that held it.
func reportGoneNames(pass *lint.Pass, file *memory.File, citations []names.Cited, holders map[string]string) {
	// Skip a name if any sentence of the note says that it was removed.
	for _, citation := range citations {
		if holders[citation.Name] != "" && prose.CallsRemoved(citation.Surroundings(file)) {
			delete(holders, citation.Name)
		}
	}
	for _, citation := range citations {
		holder := holders[citation.Name]
		if holder == "" {
			continue
		}
		delete(holders, citation.Name)
		pass.Report(lint.Finding{
			File: file, Span: citation.Span, Subject: citation.Name,
			Message: fmt.Sprintf("%s was in %s when this was written, and is in no file of the project now",
				citation.Name, holder),
			Help: "See whether the note still holds. Write the new name, or say in this sentence that it was removed.",
		})
	}
}
