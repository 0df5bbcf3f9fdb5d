package rules

import (
	"fmt"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/spans"
)

var noteMultiFact = lint.Rule{Name: "note-multi-fact", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	analysis := notes.Prose(pass)
	notes.EachLive(pass, func(note *memory.File) {
		verdict := analysis.Facts(note)
		// The two sides of a merge would read as two facts.
		if len(verdict.Starts) < 2 || len(note.MergeConflicts()) > 0 {
			return
		}
		finding := lint.Finding{
			File: note, Span: spans.Opening(note),
			Message: "note seems to hold more than one fact: " + verdict.Evidence,
			Help:    "Give each fact a note of its own, and link them to each other.",
		}
		if _, wholeLines := edit.CutsAt(note, verdict.Starts); wholeLines {
			finding.Remedy = notes.Remedy("split", note)
		}
		for n, start := range verdict.Starts {
			message := fmt.Sprintf("fact %d starts", n+1)
			if !note.SharesLineWithSecret(start) {
				message += ": " + wording.Quote(strings.ReplaceAll(note.Slice(start), "**", ""))
			}
			finding.Related = append(finding.Related, lint.Related{File: note, Offset: start.Start, Message: message})
		}
		pass.Report(finding)
	})
}}
