package edit

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/memory"
)

// PlannedEntry says how an unlisted note is to be listed, or why it cannot be.
type PlannedEntry struct {
	Note   *memory.File
	Advice string
	// Edits add the entry; the last is the line itself, and any before it open a new list.
	Edits []Edit
	// Own is false if the edits list a hub, and the note through it.
	Own      bool
	Obstacle string
}

// PlanEntries plans for all unlisted notes at once, since they share the index's room.
func PlanEntries(folder *memory.Folder, types []string) []PlannedEntry {
	unlisted := slices.DeleteFunc(slices.Clone(folder.Notes), func(note *memory.File) bool { return !note.NeedsEntry() })
	if len(unlisted) == 0 {
		return nil
	}
	planner := newEntryPlanner(folder, types)
	// Hubs go first, the topmost before the rest: one line for a hub lists all its notes.
	inHub := map[*memory.File]bool{}
	for _, note := range unlisted {
		for _, entry := range note.Entries {
			inHub[entry.To] = true
		}
	}
	turn := func(note *memory.File) int {
		switch {
		case note.Entries == nil:
			return 2
		case inHub[note]:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(unlisted, func(a, b *memory.File) int { return cmp.Compare(turn(a), turn(b)) })

	plan := make([]PlannedEntry, len(unlisted))
	for i, note := range unlisted {
		plan[i] = planner.plan(note)
	}
	// Lines that go to one place are written in this order, so each new group must stay together.
	slices.SortStableFunc(plan, func(a, b PlannedEntry) int { return strings.Compare(a.opener(), b.opener()) })
	return plan
}

func (e PlannedEntry) opener() string {
	if len(e.Edits) < 2 {
		return ""
	}
	return e.Edits[0].Text
}

type entryPlanner struct {
	folder       *memory.Folder
	types        []string
	style        entryStyle
	layout       indexLayout
	lines, units int
	opened       map[Edit]bool
	listedBy     map[*memory.File]PlannedEntry
}

func newEntryPlanner(folder *memory.Folder, types []string) *entryPlanner {
	room, style := MeasureRoom(folder), styleOf(folder.Index)
	return &entryPlanner{
		folder: folder, types: types, style: style, layout: layoutOf(folder.Index, style, types),
		lines: memory.MaxIndexLines - room.Lines, units: memory.MaxIndexUnits - room.Units - room.linkGrowth,
		opened: map[Edit]bool{}, listedBy: map[*memory.File]PlannedEntry{},
	}
}

func (p *entryPlanner) plan(note *memory.File) PlannedEntry {
	if hub, covered := p.listedBy[note]; covered {
		return PlannedEntry{Note: note, Edits: hub.Edits, Advice: "List " + hub.Note.Path + ", the hub that leads to it."}
	}
	entry := PlannedEntry{Note: note, Advice: "List it in the index or in a hub."}
	if entry.Obstacle = p.obstacle(note); entry.Obstacle != "" {
		return entry
	}
	// Where room is short, a shorter hook is better than no entry.
	for _, length := range []int{usualEntryLength, 0} {
		line := p.style.write(p.folder, note, length)
		if edits := p.layout.place(note, intendedType(note, p.types), line); p.take(edits) {
			entry.Edits, entry.Own, entry.Advice = edits, true, "Add this line to the index: "+line
			p.cover(note, entry)
			return entry
		}
	}
	entry.Obstacle = indexIsFull
	return entry
}

const indexIsFull = "the index has no room left; move a group of entries into a hub note, and list only the hub in the index"

func (p *entryPlanner) obstacle(note *memory.File) string {
	switch {
	case p.lines <= 0:
		return indexIsFull
	case p.folder.Index.InFence(len(p.folder.Index.Text)):
		return "the index ends inside a code fence that is never closed"
	case !utf8.ValidString(note.Path) || strings.Contains(note.Path, `\`):
		return "its file name cannot be written in a link"
	case hasSecretInHeadline(note):
		return "its title or description holds a secret"
	case note.Kind == memory.Note && listsMissingNote(note, map[*memory.File]bool{}):
		return "it would become a hub with dead entries; mend its broken links first"
	}
	return ""
}

func listsMissingNote(hub *memory.File, seen map[*memory.File]bool) bool {
	if hub.Entries == nil || hub.Listed || seen[hub] {
		return false
	}
	seen[hub] = true
	return slices.ContainsFunc(hub.Links, func(link memory.Link) bool { return link.Missing && link.InList && link.Form == memory.MarkdownLink }) ||
		slices.ContainsFunc(hub.Entries, func(entry memory.Link) bool { return listsMissingNote(entry.To, seen) })
}

// take reserves room in the index for edits, if there is enough.
func (p *entryPlanner) take(edits []Edit) bool {
	lines, units := p.lines, p.units
	for i, edit := range edits {
		if p.opened[edit] {
			continue
		}
		text := edit.Text
		if i == 0 {
			text += p.layout.uncounted(edit)
		}
		lines -= max(1, strings.Count(text, p.layout.newline))
		units -= memory.Units(text)
	}
	if lines < 0 || units < 0 {
		return false
	}
	p.lines, p.units = lines, units
	for _, edit := range edits {
		p.opened[edit] = true
	}
	return true
}

func (p *entryPlanner) cover(hub *memory.File, by PlannedEntry) {
	for _, entry := range hub.Entries {
		if _, covered := p.listedBy[entry.To]; !covered {
			p.listedBy[entry.To] = by
			p.cover(entry.To, by)
		}
	}
}

// intendedType returns the type that the note will have once it is fixed.
func intendedType(note *memory.File, types []string) string {
	if written := note.Type(); written != "" {
		return cmp.Or(memory.MeantType(written, types), written)
	}
	return note.TypeFromName()
}
