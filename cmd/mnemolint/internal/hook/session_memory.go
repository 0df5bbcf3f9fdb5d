package hook

import (
	"fmt"
	"slices"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/lint/memory"
)

// sessionMemory records, beside the journal, what has happened to each note in one Claude Code session. If it cannot be
// written, reminders are simply repeated.
type sessionMemory struct {
	journal *store.Journal
	session string
}

const reminderList, longestReminderList = "reminded", 2000

func (m sessionMemory) key(event string, note *memory.File) string {
	return fmt.Sprintf("%s %q %q", event, m.session, note.Path)
}

// remember records an event for some notes. It reports whether that was new for any of them.
func (m sessionMemory) remember(event string, notes ...*memory.File) bool {
	keys := m.journal.Recall(reminderList)
	known := len(keys)
	for _, note := range notes[:min(len(notes), longestReminderList/10)] {
		if !slices.Contains(keys, m.key(event, note)) {
			keys = append(keys, m.key(event, note))
		}
	}
	if len(keys) == known {
		return false
	}
	_ = m.journal.Remember(reminderList, keys[max(0, len(keys)-longestReminderList):])
	return true
}

// forget removes the record of an event, and reports whether there was one.
func (m sessionMemory) forget(event string, note *memory.File) bool {
	keys := m.journal.Recall(reminderList)
	i := slices.Index(keys, m.key(event, note))
	if i < 0 {
		return false
	}
	_ = m.journal.Remember(reminderList, slices.Delete(keys, i, i+1))
	return true
}
