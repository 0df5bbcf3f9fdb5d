package rules

import (
	"fmt"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

const hubAdvice = "move a group of entries into a hub note, and list only the hub in the index"

// indexRoom is the index's budget, and what the fixes of link-inexact would take of it.
type indexRoom struct {
	memory.Budget
	linkGrowth int
}

func measureIndex(pass *lint.Pass) indexRoom {
	room := indexRoom{Budget: pass.Folder.Budget()}
	index := pass.Folder.Index
	for _, link := range index.Links {
		if link.Inexact && (room.Cut < 0 || link.TargetSpan.Start < room.Cut) {
			room.linkGrowth += max(0, memory.Units(exactTarget(pass.Folder, index, link))-memory.Units(index.Slice(link.TargetSpan)))
		}
	}
	return room
}

func (r indexRoom) exactLinksFit() bool { return r.LoadedUnits+r.linkGrowth <= memory.MaxIndexUnits }

// usage describes the limit that the index is nearest to, and gives the share used.
func (r indexRoom) usage() (string, float64) {
	lines, units := float64(r.Lines)/memory.MaxIndexLines, float64(r.Units)/memory.MaxIndexUnits
	if lines >= units {
		return fmt.Sprintf("%s lines, where Claude Code loads %d", thousands(r.Lines), memory.MaxIndexLines), lines
	}
	return fmt.Sprintf("%s characters, where Claude Code loads %s", thousands(r.Units), thousands(memory.MaxIndexUnits)), units
}
