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
		// Look for citations only if there is no link, since they are slower to find.
		linked := slices.ContainsFunc(note.Links, func(link memory.Link) bool {
			return link.Note() != nil && link.To != note
		})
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
	note := finding.File
	analysis := pass.Prose()
	editor := notes.Editor(pass)
	suggestions := analysis.Suggest(note)
	var links []plan.Step
	for _, suggestion := range suggestions {
		message := reason(suggestion) + "; paste " + editor.LinkText(note, suggestion.Note)
		finding.Related = append(finding.Related, lint.Related{File: suggestion.Note, Message: message})
		links = append(links, plan.Link{Note: note.Path, To: suggestion.Note.Path})
	}
	twin := analysis.NearCopy(note)
	switch {
	case len(suggestions) == 0:
		finding.Help = "Add a [[link]] to a note that belongs with it. No other note is close in wording."
	case twin != nil:
		finding.Help = "It nearly repeats " + twin.Path + ". Merge the two if they say the same, and else link them."
		merge := plan.Merge{Note: max(note.Path, twin.Path), Into: min(note.Path, twin.Path)}
		if !contradicts(analysis, note) && !contradicts(analysis, twin) {
			links = slices.Insert(links, 0, plan.Step(merge))
		}
		finding.Proposals = propose.Drafts(note, links...)
	case !suggestions[0].IsNear():
		finding.Help = "Add a [[link]] to a note that belongs with it. The notes named share only a few words, so " +
			"read them first."
	default:
		finding.Help = "Add a link to a note that belongs with it, such as: See " + editor.LinkText(note,
			suggestions[0].Note) + "."
		finding.Proposals = propose.Drafts(note, links...)
		if len(finding.Proposals) > 0 {
			finding.Proposals[0].Draft = !analysis.HasSureLink(note)
		}
	}
}

// contradicts reports whether a note nearly repeats another but for a negation. Such notes must not be merged.
func contradicts(analysis *prose.Notes, note *memory.File) bool {
	copied, _ := analysis.Copied(note)
	return copied.Contradicts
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
