// Package index holds what several rules ask of a folder's index.
package index

import (
	"fmt"
	"path"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// HubAdvice says how to make room in the index.
const HubAdvice = "move a group of entries into a hub note, and list only the hub in the index"

// Room returns the index's budget, measured once in a run.
func Room(pass *lint.Pass) edit.Room { return lint.Shared(pass, measure) }

func measure(pass *lint.Pass) edit.Room { return edit.MeasureRoom(pass.Folder) }

// Usage describes the limit that the index is nearest to.
func Usage(budget memory.Budget) string {
	if budget.Lines*memory.MaxIndexUnits >= budget.Units*memory.MaxIndexLines {
		return fmt.Sprintf("%s, where Claude Code loads %d", wording.Count(budget.Lines, "line"), memory.MaxIndexLines)
	}
	return fmt.Sprintf("%s, where Claude Code loads %s", wording.Count(budget.Units, "character"), wording.Number(memory.MaxIndexUnits))
}

// IsDeadEntry reports whether a link is an entry for a note that does not exist.
// A hub's wikilink is not: it may be to a note still to write.
func IsDeadEntry(file *memory.File, link memory.Link) bool {
	if link.Form == memory.Wikilink {
		return link.Missing && file.Kind == memory.Index
	}
	return link.Missing && memory.IsNoteName(path.Base(link.Target)) && (file.Kind == memory.Index || file.Kind == memory.Hub && link.InList)
}
