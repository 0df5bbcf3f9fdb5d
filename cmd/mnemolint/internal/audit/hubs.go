package audit

import (
	"slices"

	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// HubGroup is a set of notes that one hub could list in place of the index.
type HubGroup struct {
	// Name says what the notes are about.
	Name string `json:"name"`
	// Centre is the note with the most ties to the others.
	Centre string   `json:"centre"`
	Notes  []string `json:"notes"`
}

// proposeHubs groups notes as "hub --fit" does, where the index is crowded or has no room for its notes.
func (h *Health) proposeHubs(editor *edit.Editor) []HubGroup {
	groups := []HubGroup{}
	if !slices.ContainsFunc(h.Findings, needsRoom) && h.Index.Used() <= memory.CrowdedShare {
		return groups
	}
	for _, group := range editor.Groups() {
		proposal := HubGroup{Name: group.Title(), Centre: group.Centre.Path}
		for _, note := range group.Notes {
			proposal.Notes = append(proposal.Notes, note.Path)
		}
		groups = append(groups, proposal)
	}
	return groups
}

func needsRoom(finding report.Finding) bool {
	return slices.ContainsFunc(finding.Proposals, func(proposal plan.Proposal) bool {
		return proposal.Step == plan.Step(plan.Fit{})
	})
}
