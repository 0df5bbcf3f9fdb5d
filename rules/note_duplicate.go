package rules

import (
	"fmt"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var noteDuplicate = lint.Rule{
	Name: "note-duplicate", Severity: lint.Warning, Check: checkNoteDuplicate,
	Task: "Merge %s", Noun: "near copy", Traits: lint.WholeFile | lint.Slow,
}

func checkNoteDuplicate(pass *lint.Pass) {
	analysis := pass.Prose()
	notes.EachLive(pass, func(note *memory.File) {
		copied, found := analysis.Copied(note)
		if !found {
			return
		}
		earlier := copied.Original
		finding := lint.Finding{
			File: note, Span: spans.Opening(note), Subject: earlier.Path,
			Message: fmt.Sprintf("note nearly repeats %s: they have %d%% of their words in common", earlier.Path,
				int(100*copied.Share)),
			Help: "Merge the two, so that the fact has one place to be updated.",
			Proposals: propose.Drafts(note, plan.Merge{Note: note.Path, Into: earlier.Path},
				plan.Retire{Note: note.Path, By: earlier.Path}),
			Related: []lint.Related{
				{File: earlier, Offset: spans.Opening(earlier).Start, Message: "the note that it repeats"},
			},
		}
		if copied.Contradicts {
			finding.Message = fmt.Sprintf(
				"note nearly repeats %s but for a negation, so the two may contradict each other", earlier.Path,
			)
			finding.Help, finding.Proposals = "Find out which holds today, and remove or correct the other.", nil
		}
		pass.Report(finding)
	})
}
