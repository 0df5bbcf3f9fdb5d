package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/propose"
)

var dateRelative = lint.Rule{
	Name: "date-relative", Severity: lint.Info, Check: checkDateRelative,
	Traits: lint.Slow,
}

func checkDateRelative(pass *lint.Pass) {
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		// datedLevel is the level of the outermost heading above that has a date, or 0.
		var datedLevel uint8
		for _, block := range file.Blocks {
			if block.Kind == memory.Heading && (datedLevel == 0 || block.Level <= datedLevel) {
				datedLevel = 0
				if prose.HasDate(file.Slice(block.Span)) {
					datedLevel = block.Level
				}
			}
			if datedLevel == 0 && !block.IsCode() && !block.Quoted {
				reportRelativeDates(pass, file, block)
			}
		}
	})
}

func reportRelativeDates(pass *lint.Pass, file *memory.File, block memory.Block) {
	text := file.Slice(block.Span)
	found := prose.RelativeDates(text)
	// Prose is often wrapped, so a date anywhere in the paragraph counts as being on the same line.
	if len(found) == 0 || prose.HasDate(text) {
		return
	}
	var targets []memory.Span
	for _, link := range file.LinksIn(block.Span) {
		targets = append(targets, link.Span)
	}
	for _, phrase := range found {
		span := memory.Span{Start: block.Start + phrase.Start, End: block.Start + phrase.End}
		if memory.Within(file.Comments, span.Start) || memory.Within(targets, span.Start) {
			continue
		}
		pass.Report(lint.Finding{
			File: file, Span: span, Subject: strings.ToLower(wording.OneLine(file.Slice(span))),
			Message: fmt.Sprintf("%s will mean another day when this is read", wording.Quote(file.Slice(span))),
			Help:    "Write the date itself.",
			Advise:  func(finding *lint.Finding) { offerDay(pass, finding) },
		})
	}
}

// offerDay proposes an absolute date. It counts from the note's last change, which is only a
// guess at when the phrase was written.
func offerDay(pass *lint.Pass, finding *lint.Finding) {
	written := pass.Written(finding.File)
	phrase := finding.File.Slice(finding.Span)
	day := prose.DayMeant(phrase, written)
	if written.IsZero() || day == "" {
		return
	}
	finding.Help = fmt.Sprintf("Write the date itself: probably %q, as this file was last changed on %s.", day,
		written.Format(time.DateOnly))
	first := phrase[0]
	if first >= 'A' && first <= 'Z' {
		day = strings.ToUpper(day[:1]) + day[1:]
	}
	// Drop "on" or "in" after a preposition, to avoid "until on Monday".
	before := strings.Fields(finding.File.Text[max(0, finding.Span.Start-20):finding.Span.Start])
	if len(before) > 0 && slices.Contains(strings.Fields("since until till by from of for before after than"),
		strings.ToLower(before[len(before)-1])) {
		day = strings.TrimPrefix(strings.TrimPrefix(day, "on "), "in ")
	}
	finding.Proposals = propose.Replacement(finding.File, finding.Span, day)
}
