package rules

import (
	"fmt"
	"regexp"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/propose"
)

var frontmatterCut = lint.Rule{Name: "frontmatter-cut", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		reportDashes(pass, note)

		for _, key := range []string{"name", "description"} {
			whole, cut := note.CutValue(key)
			if !cut {
				continue
			}
			field, _ := note.Frontmatter.Field(key)
			lost := memory.Span{
				Start: field.ValueSpan.End + strings.IndexByte(note.Text[field.ValueSpan.End:], '#'), End: whole.End,
			}
			pass.Report(lint.Finding{
				File: note, Span: lost, Subject: key,
				Message: fmt.Sprintf("%s is cut short: YAML reads %s as a comment", key,
					wording.Quote(note.Slice(lost))),
				Help: "Put the whole value in quotes.",
				Fix:  lint.NewFix(edit.QuoteValue(note, whole)...),
			})
		}
	})
}}

var threeDashes = regexp.MustCompile(`-{3,}`)

// reportDashes finds the first three dashes inside a header, which Claude Code takes for its end.
func reportDashes(pass *lint.Pass, note *memory.File) {
	front := note.Frontmatter
	if front.Faults != nil || len(front.Fields) == 0 {
		return
	}
	inner := memory.Span{Start: note.Line(front.Start).End, End: note.Line(front.End - 1).Start}
	if !strings.Contains(note.Slice(inner), "---") {
		return
	}
	at := threeDashes.FindStringIndex(note.Slice(inner))
	dashes := memory.Span{Start: inner.Start + at[0], End: inner.Start + at[1]}
	pass.Report(lint.Finding{
		File: note, Span: dashes, Subject: "---",
		Message: `"---" inside the frontmatter stops Claude Code from reading it`,
		Help:    "Write a dash (—) or other words in its place; quotes do not help.",
		Advise:  func(finding *lint.Finding) { finding.Proposals = propose.Replacement(note, dashes, "—") },
	})
}
