// Package index holds what several rules ask of a folder's index.
package index

import (
	"fmt"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// RoomAdvice is the help for a full index. It names the skill first, since only a reader can tell which entries are
// still needed. The limits are those that Claude Code itself recommends.
const RoomAdvice = "run /mnemolint:tidy in Claude Code, to shorten entries and retire old notes until it is under " +
	"140 lines and 17,500 characters. Without a reader, mnemolint hub --fit moves entries into hubs, where Claude " +
	"no longer sees them"

// Room returns the index's budget, measured once in a run.
func Room(pass *lint.Pass) edit.Room { return lint.Shared(pass, measure) }

func measure(pass *lint.Pass) edit.Room { return edit.MeasureRoom(pass.Folder) }

// Usage describes the limit that the index is nearest to.
func Usage(budget memory.Budget) string {
	if budget.Lines*memory.MaxIndexUnits >= budget.Units*memory.MaxIndexLines {
		return fmt.Sprintf("%s, where Claude Code loads %d", wording.Count(budget.Lines, "line"), memory.MaxIndexLines)
	}
	return fmt.Sprintf("%s, where Claude Code loads %s", wording.Count(budget.Units, "character"),
		wording.Number(memory.MaxIndexUnits))
}
