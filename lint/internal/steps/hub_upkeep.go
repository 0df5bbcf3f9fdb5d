package steps

import (
	"slices"

	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// tendHubs sees to the hubs that entries have left: an empty one goes, and a description that was made of their titles is made again.
func (d *Draft) tendHubs(taken []takenEntry) error {
	var paths []string
	for _, entry := range taken {
		if entry.in.Kind == memory.Hub && !slices.Contains(paths, entry.in.Path) {
			paths = append(paths, entry.in.Path)
		}
	}
	for _, path := range paths {
		if err := d.TendHub(path); err != nil {
			return err
		}
	}
	return nil
}

// TendHub does that for one hub, if it is still there.
func (d *Draft) TendHub(path string) error {
	hub := d.Folder.At(path)
	if hub == nil {
		return nil
	}
	saysMore := slices.ContainsFunc(hub.Blocks, func(block memory.Block) bool { return block.Kind != memory.Heading && block.Kind != memory.TableHeader })
	if !saysMore {
		return d.Remove(hub, true)
	}
	var notes []*memory.File
	for _, entry := range hub.Entries {
		if entry.Leads && !slices.Contains(notes, entry.To) {
			notes = append(notes, entry.To)
		}
	}
	if old := hub.WholeValue("description"); notes != nil && d.IsHubDescription(old) {
		return d.reword(hub, plan.Set{Description: d.DescribeHub(notes)})
	}
	return nil
}
