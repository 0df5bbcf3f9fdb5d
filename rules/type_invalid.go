package rules

import (
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
)

var typeInvalid = lint.Rule{
	Name: "type-invalid", Severity: lint.Error, Check: checkTypeInvalid,
	Task: "Correct %s", Noun: "invalid type",
}

func checkTypeInvalid(pass *lint.Pass) {
	types := pass.Types()
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		fields := slices.DeleteFunc(notes.TypeFields(note), func(field memory.Field) bool {
			return !notes.HasValue(field)
		})
		valid := 0
		for _, field := range fields {
			if slices.Contains(types, field.Value) {
				valid++
			} else {
				pass.Report(invalidType(pass, note, field))
			}
		}
		if valid == 2 && fields[0].Value != fields[1].Value {
			pass.Report(lint.Finding{
				File: note, Span: fields[1].ValueSpan, Subject: "two types",
				Message: fmt.Sprintf("two types disagree: type is %q, metadata.type is %q", fields[0].Value,
					fields[1].Value),
				Help:      "Keep one of them.",
				Proposals: propose.Type(pass, note, fields[0].Value),
				Related:   []lint.Related{{File: note, Offset: fields[0].ValueSpan.Start, Message: "the other type"}},
			})
		}
	})
}

func invalidType(pass *lint.Pass, note *memory.File, field memory.Field) lint.Finding {
	types := pass.Types()
	finding := lint.Finding{
		File:    note,
		Span:    field.ValueSpan,
		Subject: field.Value,
		Message: "invalid type " + wording.Quote(field.Value),
	}
	choices := wording.List(types, "or")
	meant := memory.MeantType(field.Value, types)
	switch {
	case field.Nested:
		finding.Message = "type is a list or a mapping, not one word"
		finding.Help = "Use one of " + choices + "."
		finding.Proposals = propose.Type(pass, note, "")
	case meant != "":
		finding.Help = fmt.Sprintf("Write %q.", meant)
		// The value alone is replaced, so that its quotes stay.
		at := strings.Index(note.Slice(field.ValueSpan), field.Value)
		if at >= 0 {
			start := field.ValueSpan.Start + at
			finding.Fix = &lint.Fix{
				Edits: []lint.Edit{{Span: memory.Span{Start: start, End: start + len(field.Value)}, Text: meant}},
			}
		}
	default:
		finding.Advise = func(finding *lint.Finding) {
			likely := nearestType(note, field.Value, types)
			if likely == "" {
				likely = propose.TypeOfLikeNotes(pass, note)
			}
			if likely != "" {
				choices += fmt.Sprintf("; the nearest is %q", likely)
			}
			finding.Help = "Use " + choices +
				". To allow a type of your own, list it under extra-types in .mnemolint.yaml."
			finding.Proposals = propose.Type(pass, note, likely)
		}
	}
	return finding
}

// kindredTypes lists, for each valid type, other words that people use for the same kind of note.
var kindredTypes = map[string]string{
	"user":      "profile person personal identity",
	"feedback":  "preference rule lesson learning convention correction guideline pattern gotcha workflow",
	"project":   "decision status plan architecture context fact bug incident task todo progress session log",
	"reference": "link resource doc documentation pointer guide howto runbook",
}

// nearestType returns the valid type that a value's meaning or spelling, or the file's name,
// suggests. It returns "" if there is none.
func nearestType(note *memory.File, value string, types []string) string {
	word := strings.TrimSuffix(strings.ToLower(value), "s")
	for _, noteType := range memory.Types() {
		kindred := strings.Fields(kindredTypes[noteType])
		if slices.Contains(kindred, word) || slices.Contains(kindred, word+"s") || strings.HasPrefix(word, noteType) {
			return noteType
		}
	}
	fromName := note.TypeFromName()
	if fromName != "" {
		return fromName
	}
	nearest, near := lint.Nearest(value, types)
	if near && nearest[0] == strings.ToLower(value)[0] {
		return nearest
	}
	return ""
}
