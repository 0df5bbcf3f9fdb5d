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
		reportTypeComment(pass, note)
		for _, key := range []string{"name", "description"} {
			whole, cut := note.CutValue(key)
			if !cut {
				continue
			}
			field, _ := note.Frontmatter.Field(key)
			lost := memory.Span{Start: field.ValueSpan.End + strings.IndexByte(note.Text[field.ValueSpan.End:], '#'), End: whole.End}
			pass.Report(lint.Finding{
				File: note, Span: lost, Subject: key,
				Message: fmt.Sprintf("%s is cut short: YAML reads %s as a comment", key, wording.Quote(note.Slice(lost))),
				Help:    "Put the whole value in quotes.",
				Fix:     lint.NewFix(edit.QuoteValue(note, whole)...),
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

// reportTypeComment finds a comment that Claude Code would make part of the type when it next saves the note.
func reportTypeComment(pass *lint.Pass, note *memory.File) {
	field, _ := note.Frontmatter.Field("type")
	if !field.Plain || field.Value == "" {
		return
	}
	if rest := (memory.Span{Start: field.ValueSpan.End, End: note.Line(field.ValueSpan.End).End}); strings.HasPrefix(strings.TrimSpace(note.Slice(rest)), "#") {
		pass.Report(lint.Finding{
			File: note, Span: rest, Subject: "type", Doubtful: true,
			Message: "Claude Code reads this comment as part of the type",
			Help:    "Put the comment on a line of its own.",
		})
	}
}
