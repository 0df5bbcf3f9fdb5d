package rules

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
	"mnemolint/rules/internal/paths"
)

var pathGone = lint.Rule{Name: "path-gone", Severity: lint.Info, Check: func(pass *lint.Pass) {
	history := pass.Repository.History()
	if history == nil {
		return
	}
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		var findings []lint.Finding
		all := paths.In(file)
		for _, cited := range all {
			removal, gone := history.Gone(file, cited.Path)
			if !gone || prose.CallsRemoved(withoutPaths(file, cited.Passage, all), cited.Start-cited.Passage.Start) {
				continue
			}
			i := slices.IndexFunc(findings, func(earlier lint.Finding) bool { return earlier.Subject == removal.Path })
			if i < 0 {
				i, findings = len(findings), append(findings, describeRemoval(file, cited, removal))
			} else {
				findings[i].Related = append(findings[i].Related, lint.Related{File: file, Offset: cited.Start, Message: "cited again"})
			}
			if fix := findings[i].Fix; fix != nil && removal.Replacement != "" {
				fix.Edits = append(fix.Edits, lint.Edit{Span: cited.Span, Text: rewritePath(file, cited, removal.Replacement)})
				slices.SortFunc(fix.Edits, func(a, b lint.Edit) int { return a.Span.Start - b.Span.Start })
				// Links by reference share their target.
				fix.Edits = slices.Compact(fix.Edits)
			}
		}
		for _, finding := range findings {
			pass.Report(finding)
		}
	})
}}

// withoutPaths blots out a passage's paths, whose own words and dots are not the sentence's.
func withoutPaths(file *memory.File, passage memory.Span, all []paths.Cited) string {
	text := []byte(file.Slice(passage))
	for _, cited := range all {
		if passage.Contains(cited.Start) {
			copy(text[cited.Start-passage.Start:], strings.Repeat("X", cited.End-cited.Start))
		}
	}
	return string(text)
}

func describeRemoval(file *memory.File, cited paths.Cited, removal lint.Removal) lint.Finding {
	finding := lint.Finding{File: file, Span: cited.Span, Subject: removal.Path}
	when := "by the staged changes"
	if removal.Commit != "" {
		when = fmt.Sprintf("in commit %.8s on %s", removal.Commit, removal.Date.Format(time.DateOnly))
	}
	if removal.NewPath == "" {
		finding.Message = fmt.Sprintf("%s was removed %s, after this was written", removal.Path, when)
		finding.Help = "See whether the note still holds. Correct it, or say in this sentence that the path was removed."
		return finding
	}
	finding.Message = fmt.Sprintf("%s was renamed %s, and is now %s", removal.Path, when, removal.NewPath)
	finding.Help, finding.Fix = "Write the new path, and see whether the note still holds.", &lint.Fix{Unsafe: true}
	return finding
}

// rewritePath keeps the way in which the old path was written.
func rewritePath(file *memory.File, cited paths.Cited, replacement string) string {
	old := file.Slice(cited.Span)
	if strings.HasPrefix(old, "./") {
		replacement = "./" + replacement
	}
	switch {
	case cited.IsTarget && (strings.ContainsAny(replacement, " ()") || strings.Contains(old, "%")):
		return (&url.URL{Path: replacement}).EscapedPath()
	case strings.Contains(old, `\`):
		return strings.ReplaceAll(replacement, "/", `\`)
	}
	return replacement
}
