package rules

import (
	"fmt"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var noteMultiFact = lint.Rule{
	Name: "note-multi-fact", Severity: lint.Warning,
	Task: "Split %s with more than one fact", Noun: "note", Traits: lint.WholeFile | lint.Slow,
	Numbers: map[string]lint.Number{"confidence": {Default: 0.995, Max: 1}},
	Check:   checkMultiFact,
}

func checkMultiFact(pass *lint.Pass) {
	const ignoring = " If it is one fact, add <!-- mnemolint-ignore-file note-multi-fact --> to it."
	analysis := pass.Prose()
	sure := pass.Number("confidence")
	notes.EachLive(pass, func(note *memory.File) {
		verdict := analysis.Judge(note)
		// Skip a note with merge markers, whose two sides would look like two facts.
		if verdict.Confidence == 0 || len(note.MergeConflicts()) > 0 {
			return
		}
		finding := lint.Finding{
			File: note, Span: spans.Opening(note),
			Message: "note seems to hold more than one fact: " + verdict.Evidence,
			Help:    "Give each fact a note of its own, and link them to each other." + ignoring,
			Advise:  func(finding *lint.Finding) { showStarts(pass, finding, analysis.FactStarts(note)) },
		}
		finding.Doubtful = verdict.Confidence < sure
		if finding.Doubtful {
			finding.Message = "note may hold more than one fact: " + verdict.Evidence
			finding.Help = "Split it if its parts would be looked for, or go stale, one by one." + ignoring
		}
		pass.Report(finding)
	})
}

func showStarts(pass *lint.Pass, finding *lint.Finding, starts []memory.Span) {
	note := finding.File
	for n, start := range starts {
		message := fmt.Sprintf("fact %d starts", n+1)
		if !note.SharesLineWithSecret(start) {
			message += ": " + wording.Quote(strings.ReplaceAll(note.Slice(start), "**", ""))
		}
		finding.Related = append(finding.Related, lint.Related{File: note, Offset: start.Start, Message: message})
	}
	cuts, isLog := pass.Prose().BestCuts(note)
	keep := plan.Keep{Note: note.Path, Rule: finding.Rule, Reason: "one subject"}
	if isLog {
		finding.Help = "It reads as a log or a status page, so do not cut it by day: keep what lasts in a note of " +
			"its own, and retire the rest."
		keep.Reason = "a log"
	} else if split, found := notes.Editor(pass).DraftSplit(note, cuts); found {
		finding.Proposals = propose.Drafts(note, split)
	}
	finding.Proposals = append(finding.Proposals, propose.Drafts(note, keep)...)
}
