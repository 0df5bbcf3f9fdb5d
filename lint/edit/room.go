package edit

import "mnemolint/lint/memory"

// Room is the index's budget, and what would go if its inexact links were made exact.
type Room struct {
	memory.Budget
	linkGrowth int
}

// MeasureRoom measures a folder's index.
func MeasureRoom(folder *memory.Folder) Room {
	room, index := Room{Budget: folder.Budget()}, folder.Index
	for _, link := range index.Links {
		if link.Inexact && (room.Cut < 0 || link.TargetSpan.Start < room.Cut) {
			room.linkGrowth += max(0, memory.Units(ExactTarget(folder, index, link, link.To))-memory.Units(index.Slice(link.TargetSpan)))
		}
	}
	return room
}

// ExactLinksFit reports whether the index would load no less with its links made exact.
func (r Room) ExactLinksFit() bool { return r.LoadedUnits+r.linkGrowth <= memory.MaxIndexUnits }
