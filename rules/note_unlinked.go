package rules

import (
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/prose"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var noteUnlinked = lint.Rule{
	Name: "note-unlinked", Severity: lint.Warning,
	Task: "Link %s to the notes suggested", Noun: "unlinked note", Traits: lint.WholeFile | lint.Slow,
	Settings: map[string][]string{"direction": {"outgoing", "either"}},
	Check:    checkUnlinked,
}

func checkUnlinked(pass *lint.Pass) {
	if len(pass.Folder.Notes) < 2 {
		return
	}
	either := pass.Setting("direction") == "either"
	notes.EachLive(pass, func(note *memory.File) {
		// Citations cost more to find than links, so they are sought only where they decide.
		linked := slices.ContainsFunc(note.Links, func(link memory.Link) bool { return link.Note() != nil && link.To != note })
		linked = linked || len(pass.Folder.Outgoing(note)) > 0
		if linked || note.Empty() || either && len(pass.Folder.Backlinks(note)) > 0 {
			return
		}
		pass.Report(lint.Finding{
			File: note, Span: spans.Opening(note), Message: "note links to no other note",
			Advise: func(finding *lint.Finding) { suggestLinks(pass, finding) },
		})
	})
}

func suggestLinks(pass *lint.Pass, finding *lint.Finding) {
	finding.Help = "Add a [[link]] to a note that belongs with it. No other note is close in wording."
	analysis := notes.Prose(pass)
	suggestions := analysis.Suggest(finding.File)
	for _, suggestion := range suggestions {
		link := notes.Editor(pass).LinkText(finding.File, suggestion.Note)
		finding.Related = append(finding.Related, lint.Related{File: suggestion.Note, Message: reason(suggestion) + "; paste " + link})
		if suggestions[0].IsNear() {
			finding.Proposals = append(finding.Proposals, propose.Drafts(finding.File, plan.Link{Note: finding.File.Path, To: suggestion.Note.Path})...)
		}
	}
	if len(finding.Proposals) > 0 {
		finding.Proposals[0].Draft = !analysis.HasSureLink(finding.File)
		finding.Help = "Add a link to a note that belongs with it, such as: See " + notes.Editor(pass).LinkText(finding.File, suggestions[0].Note) + "."
	}
}

func reason(suggestion prose.Suggestion) string {
	var reasons, quoted []string
	if suggestion.LinksHere {
		reasons = append(reasons, "links here")
	}
	for _, word := range suggestion.Shared {
		quoted = append(quoted, wording.Quote(word))
	}
	if len(quoted) > 0 {
		reasons = append(reasons, "shares "+strings.Join(quoted, ", "))
	}
	return strings.Join(reasons, " and ")
}
