package hubs

import (
	"maps"
	"slices"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// leaveToOwnHubs removes from the index the entries of notes that exactly one existing hub also lists.
func (m *mover) leaveToOwnHubs(excess func() cost) error {
	homes := map[string][]string{}
	for _, hub := range m.origin.Folder.Notes {
		for _, entry := range hub.Entries {
			if hub.Kind == memory.Hub && entry.Leads && !slices.Contains(homes[entry.To.Path], hub.Path) {
				homes[entry.To.Path] = append(homes[entry.To.Path], hub.Path)
			}
		}
	}
	index := m.Folder.Index
	need := excess()
	leaving := map[string][]string{}
	for _, chapter := range outline.Chapters(index) {
		for _, it := range m.itemsOfRank(chapter.Items, ordinaryEntry) {
			if len(it.Notes) != 1 || !need.isNeeded() || len(homes[it.Notes[0].Path]) != 1 {
				continue
			}
			hub := m.Folder.At(homes[it.Notes[0].Path][0])
			if !hub.Retired() && changeset.CheckAppendable(hub) == nil {
				leaving[hub.Path] = append(leaving[hub.Path], it.Notes[0].Path)
				need = need.minus(cost{1, memory.Units(index.Slice(it.Span))})
			}
		}
	}
	for _, hub := range slices.Sorted(maps.Keys(leaving)) {
		if err := m.FillHub(plan.Hub{Name: hub, Notes: leaving[hub]}); err != nil {
			return err
		}
	}
	return nil
}
