package rules

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
	"mnemolint/rules/internal/paths"
	"mnemolint/rules/internal/propose"
)

var pathGone = lint.Rule{
	Name: "path-gone", Severity: lint.Info, Check: checkPathGone,
	Task: "Correct %s that git shows to be gone", Noun: "cited path", Traits: lint.Slow | lint.TellOnRead,
}

func checkPathGone(pass *lint.Pass) {
	history := pass.Repository.History()
	if history == nil {
		return
	}
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		for _, finding := range gonePaths(history, file) {
			fix := finding.Fix
			if fix != nil && len(fix.Edits) > 0 {
				span := fix.Edits[0].Span
				text := fix.Edits[0].Text
				for _, next := range fix.Edits[1:] {
					span.End, text = next.Span.End, text+file.Text[span.End:next.Span.Start]+next.Text
				}
				finding.Proposals = propose.Replacement(file, span, text)
			}
			pass.Report(finding)
		}
	})
}

// gonePaths gives one finding for each path, however often it is cited.
func gonePaths(history lint.History, file *memory.File) (findings []lint.Finding) {
	const mostCitations = 500
	all := paths.In(file)
	seen := 0
	for n, cited := range all {
		removal, gone := history.Gone(file, cited.Path)
		if !gone {
			continue
		}
		seen++
		if seen > mostCitations {
			break
		}
		if isCalledRemoved(file, all, n) {
			continue
		}

		i := slices.IndexFunc(findings, func(earlier lint.Finding) bool { return earlier.Subject == removal.Path })
		if i < 0 {
			i = len(findings)
			findings = append(findings, describeRemoval(file, cited, removal))
		} else {
			findings[i].Related = append(findings[i].Related, lint.Related{
				File: file, Offset: cited.Start, Message: "cited again",
			})
		}
		// Reference links share one definition, so add each edit only once, in order of position.
		fix := findings[i].Fix
		if fix != nil && removal.Replacement != "" {
			at, made := slices.BinarySearchFunc(fix.Edits, cited.Start, func(e lint.Edit, start int) int {
				return e.Span.Start - start
			})
			if !made {
				fix.Edits = slices.Insert(fix.Edits, at, lint.Edit{
					Span: cited.Span, Text: rewritePath(file, cited, removal.Replacement),
				})
			}
		}
	}
	return findings
}

// isCalledRemoved reports whether the sentence around the nth path says that it was removed. Paths are blanked first,
// so that their words and dots are not read as part of the sentence.
func isCalledRemoved(file *memory.File, all []paths.Cited, n int) bool {
	const reach, neighbours = 1000, 50
	passage := all[n].Passage
	at := min(max(all[n].Start, passage.Start), passage.End-1)
	around := memory.Span{Start: max(passage.Start, at-reach), End: min(passage.End, at+reach)}
	text := []byte(file.Slice(around))
	for _, cited := range all[max(0, n-neighbours):min(len(all), n+neighbours)] {
		if around.Contains(cited.Start) {
			copy(text[cited.Start-around.Start:], strings.Repeat("X", cited.End-cited.Start))
		}
	}
	return !leadsToSuccessor.Match(text[:at-around.Start]) && prose.CallsRemoved(string(text), at-around.Start)
}

// leadsToSuccessor matches a phrase such as "moved to". The path after it is the new one, so it is still checked.
var leadsToSuccessor = regexp.MustCompile(
	`(?i)\b(moved|renamed|relocated|merged|folded|split|replaced|superseded)\s+(to|into|by|with)\W+$`,
)

func describeRemoval(file *memory.File, cited paths.Cited, removal lint.Removal) lint.Finding {
	finding := lint.Finding{File: file, Span: cited.Span, Subject: removal.Path}
	when := "by the staged changes"
	if removal.Commit != "" {
		when = fmt.Sprintf("in commit %.8s on %s", removal.Commit, removal.Date.Format(time.DateOnly))
	}
	if removal.NewPath == "" {
		finding.Message = fmt.Sprintf("%s was removed %s, after this was written", removal.Path, when)
		finding.Help = "See whether the note still holds. Correct it, or say in this sentence that the path " +
			"was removed."
		return finding
	}
	finding.Message = fmt.Sprintf("%s was renamed %s, and is now %s", removal.Path, when, removal.NewPath)
	finding.Help = "Write the new path, and see whether the note still holds."
	finding.Fix = &lint.Fix{Unsafe: true}
	return finding
}

// rewritePath formats a new path in the same style as the old one.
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
