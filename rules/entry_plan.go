package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// plannedEntry says how an unlisted note is to be listed, or why it cannot be.
type plannedEntry struct {
	note   *memory.File
	advice string
	// edits add the entry; the last is the line itself, and any before it open a new list.
	edits []lint.Edit
	// own is false if the edits list a hub, and the note through it.
	own      bool
	obstacle string
}

// planEntries plans for all unlisted notes at once, since they share the index's room.
func planEntries(pass *lint.Pass) []plannedEntry {
	unlisted := slices.DeleteFunc(slices.Clone(pass.Folder.Notes), func(note *memory.File) bool { return !needsEntry(note) })
	if len(unlisted) == 0 {
		return nil
	}
	planner := newEntryPlanner(pass)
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

	plan := make([]plannedEntry, len(unlisted))
	for i, note := range unlisted {
		plan[i] = planner.plan(note)
	}
	// Lines that go to one place are written in this order, so each new group must stay together.
	slices.SortStableFunc(plan, func(a, b plannedEntry) int { return strings.Compare(a.opener(), b.opener()) })
	return plan
}

func (e plannedEntry) opener() string {
	if len(e.edits) < 2 {
		return ""
	}
	return e.edits[0].Text
}

type entryPlanner struct {
	folder       *memory.Folder
	types        []string
	style        entryStyle
	layout       indexLayout
	lines, units int
	opened       map[lint.Edit]bool
	listedBy     map[*memory.File]plannedEntry
}

func newEntryPlanner(pass *lint.Pass) *entryPlanner {
	room := lint.Shared(pass, measureIndex)
	style := styleOf(pass.Folder.Index)
	return &entryPlanner{
		folder: pass.Folder, types: pass.Types(), style: style, layout: layoutOf(pass.Folder.Index, style, pass.Types()),
		lines: memory.MaxIndexLines - room.Lines, units: memory.MaxIndexUnits - room.Units - room.linkGrowth,
		opened: map[lint.Edit]bool{}, listedBy: map[*memory.File]plannedEntry{},
	}
}

func (p *entryPlanner) plan(note *memory.File) plannedEntry {
	if hub, covered := p.listedBy[note]; covered {
		return plannedEntry{note: note, edits: hub.edits, advice: "List " + hub.note.Path + ", the hub that leads to it."}
	}
	entry := plannedEntry{note: note, advice: "List it in the index or in a hub."}
	if entry.obstacle = p.obstacle(note); entry.obstacle != "" {
		return entry
	}
	// Where room is short, a shorter hook is better than no entry.
	for _, length := range []int{usualEntryLength, 0} {
		line := p.style.write(p.folder, note, length)
		if edits := p.layout.place(note, intendedType(note, p.types), line); p.take(edits) {
			entry.edits, entry.own, entry.advice = edits, true, "Add this line to the index: "+line
			p.cover(note, entry)
			return entry
		}
	}
	entry.obstacle = indexIsFull
	return entry
}

const indexIsFull = "the index has no room left; " + hubAdvice

func (p *entryPlanner) obstacle(note *memory.File) string {
	switch {
	case p.lines <= 0:
		return indexIsFull
	case p.layout.endsInOpenFence:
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
	return slices.ContainsFunc(hub.Links, isDeadInHub) ||
		slices.ContainsFunc(hub.Entries, func(entry memory.Link) bool { return listsMissingNote(entry.To, seen) })
}

// take reserves room in the index for edits, if there is enough.
func (p *entryPlanner) take(edits []lint.Edit) bool {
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

func (p *entryPlanner) cover(hub *memory.File, by plannedEntry) {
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
		return cmp.Or(meantType(written, types), written)
	}
	return note.TypeFromName()
}
