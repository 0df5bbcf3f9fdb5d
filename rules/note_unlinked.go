package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var noteUnlinked = lint.Rule{
	Name: "note-unlinked", Severity: lint.Warning,
	Settings: map[string][]string{"direction": {"outgoing", "either"}},
	Check:    checkUnlinked,
}

func checkUnlinked(pass *lint.Pass) {
	if len(pass.Folder.Notes) < 2 {
		return
	}
	either := pass.Setting("direction") == "either"
	unlinked, web := traceLinks(pass, either)
	pass.Each(unlinked, func(note *memory.File) {
		if either && len(web.from[note]) > 0 {
			return
		}
		finding := lint.Finding{
			File: note, Span: opening(note),
			Message: "note links to no other note",
			Help:    "Add a [[link]] to a note that belongs with it. No other note is close in wording.",
			Related: suggestLinks(pass, note, web),
		}
		if len(finding.Related) > 0 {
			finding.Help = "Add a link to a note that belongs with it, such as: See " + linkText(pass.Folder, note, finding.Related[0].File) + "."
		}
		pass.Report(finding)
	})
}

// linkWeb holds, for each note, the notes that it leads to and is reached from.
type linkWeb struct {
	to, from map[*memory.File][]*memory.File
}

// traceLinks returns the notes that lead to no other, and the links of the rest.
// Citations cost more to find than links, so they are sought only where they decide.
func traceLinks(pass *lint.Pass, allCitations bool) (unlinked []*memory.File, web linkWeb) {
	notes := pass.Folder.Notes
	position := make(map[*memory.File]int, len(notes))
	for i, note := range notes {
		position[note] = i
	}
	targets := make([][]*memory.File, len(notes))
	pass.Each(notes, func(note *memory.File) {
		var linked []*memory.File
		for _, link := range note.Links {
			if to := link.Note(); to != nil && to != note {
				linked = append(linked, to)
			}
		}
		if linked == nil || allCitations {
			linked = pass.Folder.Outgoing(note)
		}
		targets[position[note]] = linked
	})

	web = linkWeb{map[*memory.File][]*memory.File{}, map[*memory.File][]*memory.File{}}
	for i, note := range notes {
		if len(targets[i]) == 0 && note.Kind == memory.Note && !isEmpty(note) {
			unlinked = append(unlinked, note)
		}
		web.to[note] = targets[i]
		for _, to := range targets[i] {
			if known := web.from[to]; len(known) == 0 || known[len(known)-1] != note {
				web.from[to] = append(known, note)
			}
		}
	}
	return unlinked, web
}
