package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var frontmatterMissing = lint.Rule{
	Name: "frontmatter-missing", Severity: lint.Error, Check: checkFrontmatterMissing,
	Task: "Add frontmatter to %s", Noun: "note",
}

func checkFrontmatterMissing(pass *lint.Pass) {
	notes.Each(pass, func(note *memory.File) {
		front := note.Frontmatter
		switch {
		case front.Start > 0:
			pass.Report(lint.Finding{
				File: note, Span: spans.Line(note, front.Start),
				Message: "blank lines or spaces come before the frontmatter",
				Help:    "Remove them: frontmatter is only read at the very start of a file.",
				Fix:     &lint.Fix{Edits: []lint.Edit{{Span: memory.Span{End: front.Start}}}},
			})
		// An empty file is reported by note-empty, and merge markers on line 1 by sync-conflict.
		case front.End == 0 && !note.Empty() && !memory.Within(note.MergeConflicts(), 0):
			pass.Report(noFrontmatter(pass, note))
		}
	})
}

func noFrontmatter(pass *lint.Pass, note *memory.File) lint.Finding {
	finding := lint.Finding{
		File: note, Span: spans.Line(note, 0),
		Message: "note has no frontmatter",
		Help: `Start the file with three lines: "---", "type: …" and "---". The type is ` +
			wording.List(pass.Types(), "or") + ".",
	}
	offset, found := notes.StrayType(note, memory.Span{End: len(note.Text)})
	if found {
		finding.Help = `Put the fields at the very start of the file, between two lines of three plain hyphens ("---").`
		finding.Related = []lint.Related{
			{File: note, Offset: offset, Message: "this field is in a place where it is not read"},
		}
	} else if noteType := pass.Folder.TypeFromName(note); noteType != "" {
		finding.Help = `Start the file with three lines: "---", "type: ` + noteType + `" and "---".`
		finding.Fix = lint.NewFix(edit.SetType(note, noteType)...)
	} else {
		finding.Advise = func(finding *lint.Finding) { finding.Proposals = propose.Type(pass, note, "") }
	}
	return finding
}
