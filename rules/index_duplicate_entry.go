package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/rules/internal/spans"
)

var indexDuplicateEntry = lint.Rule{Name: "index-duplicate-entry", Severity: lint.Warning,
	Check: func(pass *lint.Pass) {
		index := pass.Folder.Index
		conflicts := index.MergeConflicts()
		first := map[*memory.File]memory.Link{}
		lines := map[string]bool{}
		for _, link := range index.Links {
			if !link.Leads || link.Note() == nil || memory.Within(conflicts, link.Start) {
				continue
			}
			text := index.Slice(spans.Line(index, link.Start))
			repeatsLine := lines[text]
			lines[text] = true
			earlier, listed := first[link.To]
			if !listed {
				first[link.To] = link
				continue
			}
			finding := lint.Finding{
				File: index, Span: link.Span, Subject: link.To.Path,
				Message: "second entry for " + link.To.Path,
				Help:    "Merge the two lines: each one takes room in the index.",
				Related: []lint.Related{{File: index, Offset: earlier.Start, Message: "the first entry"}},
			}
			line, alone := edit.OwnLine(index, link)
			if alone && repeatsLine {
				finding.Help = "Remove this line: it repeats an earlier one."
				finding.Fix = &lint.Fix{Edits: []lint.Edit{{Span: line}}}
			}
			pass.Report(finding)
		}
	}}
