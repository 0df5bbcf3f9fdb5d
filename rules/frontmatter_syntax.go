package rules

import (
	"fmt"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
)

var frontmatterSyntax = lint.Rule{
	Name: "frontmatter-syntax", Severity: lint.Error, Check: checkFrontmatterSyntax,
	Task: "Repair %s", Noun: "YAML error",
}

func checkFrontmatterSyntax(pass *lint.Pass) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		if len(note.Frontmatter.Faults) == 0 || notes.HasMergeInFrontmatter(note) {
			return
		}
		for _, fault := range note.Frontmatter.Faults {
			pass.Report(describeFault(note, fault))
		}
	})
}

func describeFault(note *memory.File, fault memory.Fault) lint.Finding {
	finding := lint.Finding{File: note, Span: fault.Span, Subject: fault.Key}
	switch fault.Kind {
	case memory.Unclosed:
		finding.Message = "frontmatter is never closed"
		finding.Help = `Add a line of three hyphens ("---") after the last field.`
	case memory.RepeatedKey:
		finding.Message = fmt.Sprintf("key %s is repeated", wording.Quote(fault.Key))
		finding.Help = "Keep one of the two: YAML allows each key once."
	case memory.SecondHeader:
		finding.Message = "a second header follows the first, and Claude Code reads only the first"
		finding.Help = `Join the two into one block: remove the two "---" lines between them, and any key that is ` +
			`then repeated.`
	case memory.NotMapping:
		finding.Message = "frontmatter holds no fields"
		finding.Help = `Between the two "---" lines, write one "key: value" on each line, such as "type: project".`
	case memory.BrokenValue:
		finding.Message = fmt.Sprintf("invalid YAML: the value of %s %s", wording.Quote(fault.Key),
			whyBroken(note.Slice(fault.Span)))
		finding.Help = "Put the whole value in quotes. A reader that fails on one value loses all of the frontmatter."
		finding.Fix = lint.NewFix(edit.QuoteValue(note, fault.Span)...)
	case memory.InvalidYAML:
		finding.Message = "invalid YAML: " + fault.Detail
		finding.Help = `Write each field as "key: value", and indent with spaces.`
	}
	return finding
}

func whyBroken(value string) string {
	switch {
	case value[0] == '"' || value[0] == '\'':
		return "has a stray quote or backslash in it"
	case strings.ContainsAny(value[:1], "`@*&!%[]{}|>,-?"):
		return fmt.Sprintf("starts with %q, which YAML reserves", value[:1])
	case strings.Contains(value, ": ") || strings.HasSuffix(value, ":"):
		return `holds ": " without quotes`
	}
	return "needs quotes"
}
