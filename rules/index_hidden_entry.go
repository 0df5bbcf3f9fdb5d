package rules

import (
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/index"
	"mnemolint/rules/internal/spans"
)

var indexHiddenEntry = lint.Rule{Name: "index-hidden-entry", Severity: lint.Error, Check: func(pass *lint.Pass) {
	room := index.Room(pass)
	file := pass.Folder.Index
	if len(room.Hidden) == 0 {
		return
	}
	finding := lint.Finding{
		File: file, Span: spans.Line(file, 0),
		Message: "the index opens with ---, so Claude Code drops its first entries as frontmatter, which hides " +
			wording.Count(len(room.Hidden), "note"),
		Help: "Remove the first line.",
	}
	for _, note := range room.Hidden {
		finding.Related = append(finding.Related, lint.Related{File: note, Message: "listed only above the second ---"})
	}
	first := memory.Span{End: strings.IndexByte(file.Text, '\n') + 1}
	after := pass.Folder.With(map[string]string{file.Path: file.Text[first.End:]}).Budget()
	switch {
	case len(file.Frontmatter.Fields) > 0:
		finding.Help = "Move the entries below the frontmatter."
	case after.Cut >= 0 && room.Cut < 0:
		finding = finding.WithoutFix("the index would then be too long")
	default:
		finding.Fix = &lint.Fix{Edits: []lint.Edit{{Span: first}}}
	}
	pass.Report(finding)
}}
