package rules

import (
	"fmt"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
	"mnemolint/lint/wording"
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
				if datedLevel = 0; prose.HasDate(file.Slice(block.Span)) {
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
	// Prose is often wrapped, so a date anywhere in the paragraph is on the same line to its reader.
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
		})
	}
}
