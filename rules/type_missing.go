package rules

import (
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var typeMissing = lint.Rule{Name: "type-missing", Severity: lint.Error, Check: func(pass *lint.Pass) {
	eachNote(pass, func(note *memory.File) {
		front := note.Frontmatter
		fields := typeFields(note)
		unreadable := len(front.Fields) == 0 && len(front.Faults) > 0
		if front.End == 0 || unreadable || note.Pinned() || slices.ContainsFunc(fields, hasValue) || hasMergeInFrontmatter(note) {
			return
		}
		finding := lint.Finding{
			File: note, Span: lineAt(note, front.Start),
			Message: "frontmatter has no type",
			Help:    `Add "type:" with ` + enumerate(pass.Types(), "or") + ".",
		}
		misspelt := slices.IndexFunc(front.Fields, func(field memory.Field) bool {
			return isOneSlipFrom(strings.ToLower(strings.TrimPrefix(field.Key, "metadata.")), "type")
		})
		switch {
		case len(fields) > 0:
			finding.Span, finding.Message = fieldSpan(fields[0]), "type is empty"
			finding.Fix = fillType(note, fields[0])
		case misspelt >= 0:
			finding.Span = front.Fields[misspelt].KeySpan
			finding.Help = `Write this key as "type".`
		default:
			finding.Fix = addType(note)
		}
		pass.Report(finding)
	})
}}

func typeFields(note *memory.File) []memory.Field {
	var fields []memory.Field
	for _, key := range []string{"type", "metadata.type"} {
		if field, found := note.Frontmatter.Field(key); found {
			fields = append(fields, field)
		}
	}
	return fields
}

func hasValue(field memory.Field) bool { return field.Nested || strings.TrimSpace(field.Value) != "" }

func fillType(note *memory.File, field memory.Field) *lint.Fix {
	noteType := note.TypeFromName()
	written := note.Text[field.KeySpan.End:fieldSpan(field).End]
	colon, value, _ := strings.Cut(written, ":")
	if noteType == "" || colon != "" || !slices.Contains([]string{"", `""`, "''", "~", "null"}, strings.TrimSpace(value)) || written == "" {
		return nil
	}
	return fixWith(lint.Edit{Span: memory.Span{Start: field.KeySpan.End, End: fieldSpan(field).End}, Text: ": " + noteType})
}

// addType writes the type as the last field, where that is sure to be valid YAML.
func addType(note *memory.File) *lint.Fix {
	front := note.Frontmatter
	unsound := slices.ContainsFunc(front.Faults, func(fault memory.Fault) bool { return fault.Kind != memory.BrokenValue })
	// Fields that are indented, or within braces, cannot be followed by one in the first column.
	unusual := len(front.Fields) > 0 && note.Position(front.Fields[0].KeySpan.Start).Column > 1
	closing := note.Line(front.End - 1).Start
	block := note.Text[note.Line(front.Start).End:closing]
	if note.TypeFromName() == "" || unsound || unusual || strings.Contains(block, "\n{") || strings.Contains(block, "\n...") || strings.Contains(block, "\n---") {
		return nil
	}
	return fixWith(insert(closing, "type: "+note.TypeFromName()+note.Newline()))
}
