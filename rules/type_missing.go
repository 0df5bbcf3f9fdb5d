package rules

import (
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var typeMissing = lint.Rule{
	Name: "type-missing", Severity: lint.Error, Check: checkTypeMissing,
	Task: "Give %s a type", Noun: "note",
}

func checkTypeMissing(pass *lint.Pass) {
	notes.Each(pass, func(note *memory.File) {
		front := note.Frontmatter
		fields := notes.TypeFields(note)
		unreadable := len(front.Fields) == 0 && len(front.Faults) > 0
		hasTwoHeaders := slices.ContainsFunc(front.Faults, func(fault memory.Fault) bool {
			return fault.Kind == memory.SecondHeader
		})
		isForOtherRule := front.End == 0 || unreadable || hasTwoHeaders || notes.HasMergeInFrontmatter(note)
		if isForOtherRule || notes.HasPinKey(note) || slices.ContainsFunc(fields, notes.HasValue) {
			return
		}
		finding := lint.Finding{
			File: note, Span: spans.Line(note, front.Start),
			Message: "frontmatter has no type",
			Help:    `Add "type:" with ` + wording.List(pass.Types(), "or") + ".",
		}
		misspelt := slices.IndexFunc(front.Fields, func(field memory.Field) bool {
			return wording.IsSlip(strings.ToLower(strings.TrimPrefix(field.Key, "metadata.")), "type")
		})
		stray, hasStray := notes.StrayType(note, front.Span)
		noteType := pass.Folder.TypeFromName(note)
		if noteType != "" && (len(fields) > 0 || misspelt < 0 && !hasStray) {
			finding.Fix = lint.NewFix(edit.SetType(note, noteType)...)
		}
		switch {
		case len(fields) > 0:
			finding.Span = spans.Field(fields[0])
			finding.Message = "type is empty"
		case misspelt >= 0:
			finding.Span = front.Fields[misspelt].KeySpan
			finding.Help = `Write this key as "type".`
		case hasStray:
			finding.Span = spans.Line(note, stray)
			finding.Help = "YAML does not read this line as the type. Put it at the start of its line, or two " +
				"plain spaces under metadata: no-break spaces do not indent."
		}
		if finding.Fix == nil && misspelt < 0 && (!hasStray || len(fields) > 0) {
			finding.Advise = func(finding *lint.Finding) { finding.Proposals = propose.Type(pass, note, "") }
		}
		pass.Report(finding)
	})
}
