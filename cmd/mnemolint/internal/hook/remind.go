package hook

import (
	"fmt"
	"strings"

	"mnemolint/cmd/mnemolint/internal/agenda"
	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// longestReminder bounds a reminder. Each of its parts is cut so that the whole stays below this.
const longestReminder = 1000

// reminder is a fact that Claude may want to act on after a write. It gives no order.
type reminder struct {
	text string
	// notes holds the other notes that the reminder names.
	notes []*memory.File
}

// remind returns the reminder for a write, if there is one that this session has not had yet.
// sameSubject holds the older notes on the subject of a new note.
func remind(
	w *workspace.Workspace, folder *workspace.Loaded, file *memory.File, event claude.Event, sameSubject []*memory.File,
) reminder {
	isNew := event.MakesFile()
	if folder.Config.NoReminders || file.Retired() || file.Excluded || !isNew && event.Response.Original == "" {
		return reminder{}
	}
	session := sessionMemory{journal: w.Journal(folder.Target), session: event.Session}
	var found reminder
	kind := "overtakes"
	switch {
	case isNew:
		found = ofOlderNotes(file, sameSubject)
	case file.Kind == memory.Note:
		// Say nothing if Claude has just reworded this note's entry.
		if !session.forget("reworded", file) {
			kind = "entry"
			found = ofUnchangedEntry(folder.Model, file, event.Response.Original)
		}
	default:
		session.remember("reworded", rewordedEntries(file, event.Response.Original)...)
	}
	if found.text == "" || !session.remember(kind, file) {
		return reminder{}
	}
	return found
}

// ofOlderNotes names the notes that a new one may overtake or repeat.
func ofOlderNotes(note *memory.File, older []*memory.File) reminder {
	if len(older) == 0 {
		return reminder{}
	}
	text := "mnemolint: by their wording, these notes are on the same subject as the new " + clip(note.Path, 80) +
		", which may overtake or repeat them:"
	for _, other := range older {
		text += "\n- " + clip(other.Path, 80) + ": " + clip(agenda.Gist(other), 170)
	}
	return reminder{text: text, notes: older}
}

// ofUnchangedEntry quotes the entry of a note whose description has changed, unless it has the new description.
func ofUnchangedEntry(folder *memory.Folder, note *memory.File, original string) reminder {
	before := folder.With(map[string]string{note.Path: original}).At(note.Path)
	was := wording.OneLine(before.WholeValue("description"))
	now := wording.OneLine(note.WholeValue("description"))
	if was == "" || now == "" || was == now {
		return reminder{}
	}
	entries := edit.Entries(folder)[note]
	if len(entries) == 0 {
		return reminder{}
	}
	entry := entries[0]
	words := wording.OneLine(strings.Join(display.Lines(entry.In, entry.Span), " "))
	if strings.Contains(words, now) && !strings.Contains(words, was) {
		return reminder{}
	}
	const text = "mnemolint: the description of %s has changed, and its entry on line %d of %s still reads: %s"
	line := entry.In.Position(entry.Span.Start).Line
	return reminder{text: fmt.Sprintf(text, clip(note.Path, 150), line, clip(entry.In.Path, 150), clip(words, 500))}
}

// rewordedEntries returns the notes whose entry a write to the index or a hub has changed.
func rewordedEntries(file *memory.File, original string) []*memory.File {
	var notes []*memory.File
	for _, entry := range file.Entries {
		line := strings.TrimSpace(file.Unmasked(file.Line(entry.Start)))
		wasListed := strings.Contains(original, file.Slice(entry.TargetSpan))
		if wasListed && !strings.Contains(original, line+"\n") && !strings.Contains(original, line+"\r") {
			notes = append(notes, entry.To)
		}
	}
	return notes
}

// clip makes a text safe to print, and cuts it to a number of UTF-16 units, which is how Claude Code counts.
func clip(text string, units int) string {
	safe := escape.Text(text)
	short := wording.Shorten(safe, units)
	if memory.Units(short) > units {
		return wording.Shorten(safe, units/2)
	}
	return short
}
