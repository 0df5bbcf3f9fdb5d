package loss

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// lostWarnings looks at each live note whose entry Claude used to load. It reports the whole entry if that mattered
// and is no longer loaded, and otherwise the warning clauses that the entry has lost.
func lostWarnings(before, after *memory.Folder, renamed map[string]string) []Loss {
	if before.Index.Text == after.Index.Text {
		return nil
	}
	var losses []Loss
	oldEntries := outline.EntriesByNote(before)
	newEntries := outline.EntriesByNote(after)
	for _, old := range before.Notes {
		note := after.At(cmp.Or(renamed[old.Path], old.Path))
		if note == nil || note.Retired() {
			continue
		}
		loadedNow := loadedOnly(newEntries[note])
		var clausesNow []string
		for _, entry := range loadedNow {
			clausesNow = append(clausesNow, warningClauses(entry)...)
		}
		for _, entry := range loadedOnly(oldEntries[old]) {
			for _, text := range lostFrom(entry, old, len(loadedNow) > 0, clausesNow) {
				if entry.In.SharesLineWithSecret(entry.Span) {
					text = "the entry of " + old.Path + " (not shown: it holds a secret)"
				}
				losses = append(losses, Loss{IsWarning: true, Path: entry.In.Path, Text: text})
			}
		}
	}
	return losses
}

func loadedOnly(entries []outline.Entry) []outline.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(entry outline.Entry) bool { return !entry.Loaded })
}

func lostFrom(entry outline.Entry, note *memory.File, stillLoaded bool, clausesNow []string) []string {
	clauses := warningClauses(entry)
	if !stillLoaded {
		if len(clauses) > 0 || note.Type() == "user" || note.Type() == "feedback" {
			return []string{wording.OneLine(entry.In.Slice(entry.Span))}
		}
		return nil
	}
	var lost []string
	for _, clause := range clauses {
		if !slices.ContainsFunc(clausesNow, func(now string) bool { return warnsOfSame(clause, now) }) {
			lost = append(lost, clause+" (in the entry of "+note.Path+")")
		}
	}
	return lost
}

// clauseBreak separates the clauses of an entry. A colon does not, since "UNFIXED: the export" is one statement.
var clauseBreak = regexp.MustCompile(`[.!?;]\s|[。！？；|\n]|\s[—–]\s|——|\s--?\s`)

// warningClauses returns the clauses of an entry that have warning words. A link counts by its label only.
func warningClauses(entry outline.Entry) []string {
	file := entry.In
	label := func(link memory.Link) string { return file.Slice(outline.LabelOf(file, link)) }
	text := outline.WithLabels(file, entry.Span, file.LinksIn(entry.Span), label)
	var clauses []string
	for _, clause := range clauseBreak.Split(wording.OneLine(text), -1) {
		if cues.HasWarning(clause) {
			clauses = append(clauses, strings.Trim(clause, " ."))
		}
	}
	return clauses
}

// warnsOfSame reports whether a warning clause still has half of the subject words of an old one.
func warnsOfSame(old, now string) bool {
	oldTerms := subjectTerms(old)
	newTerms := subjectTerms(now)
	shared := oldTerms.Shared(newTerms)
	return 2*shared >= len(oldTerms) || shared >= 2 && 3*shared >= len(oldTerms)
}

// subjectTerms returns the terms of a clause other than its warning words.
func subjectTerms(clause string) words.Set {
	for {
		phrase, found := cues.Find(clause, cues.Warns)
		if !found {
			return words.Union(words.Terms(clause))
		}
		clause = strings.Replace(clause, phrase, " ", 1)
	}
}
