package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/memory"
)

// PlannedEntry says how an unlisted note is to be listed, or why it cannot be.
type PlannedEntry struct {
	Note   *memory.File
	Advice string
	// In is the index or the hub to edit. The last of Edits is the entry's line, and any before it open a new list.
	In    *memory.File
	Edits []Edit
	// Own is false if the edits are another entry's: that of a hub that lists the note, or a dead one that meant it.
	Own      bool
	Obstacle string
	// NoRoom is set if the obstacle is only that the index is full.
	NoRoom bool
}

// filledShare is how full new entries may make the index. The rest is left for what Claude writes next.
const filledShare = 0.9

// PlanEntries plans for all unlisted notes at once, since they share the index's room.
func (e *Editor) PlanEntries() []PlannedEntry { return e.planEntries(filledShare, false) }

// planEntries fills the index up to a share of its limits. With asked, the user wants every
// note listed, so it does not hold back where an entry would only be in doubt.
func (e *Editor) planEntries(share float64, asked bool) []PlannedEntry {
	unlisted := e.unlistedInTurn()
	if len(unlisted) == 0 {
		return nil
	}
	room := MeasureRoom(e.folder)
	planner := &entryPlanner{
		placer: e.newPlacer(), asked: asked, opened: map[Edit]bool{}, settled: map[*memory.File]PlannedEntry{},
		lines: int(share*memory.MaxIndexLines) - room.Lines, units: int(share*memory.MaxIndexUnits) - room.Units - room.linkGrowth,
	}
	for _, successor := range e.Successors() {
		if successor.Sure || !asked {
			planner.settled[successor.Note] = successor.asPlan()
		}
	}
	plan := make([]PlannedEntry, len(unlisted))
	for i, note := range unlisted {
		plan[i] = planner.plan(note)
	}
	// Lines that go to one place are written in this order, so each new group must stay together.
	slices.SortStableFunc(plan, func(a, b PlannedEntry) int { return strings.Compare(a.opener(), b.opener()) })
	return plan
}

// unlistedInTurn puts hubs first, the topmost before the rest, since one line for a
// hub lists all its notes. Then come the notes that most need to be in the index.
func (e *Editor) unlistedInTurn() []*memory.File {
	unlisted := slices.DeleteFunc(slices.Clone(e.folder.Notes), func(note *memory.File) bool { return !note.NeedsEntry() })
	inHub, turn := map[*memory.File]bool{}, map[*memory.File]int{}
	for _, note := range unlisted {
		for _, entry := range note.Entries {
			inHub[entry.To] = true
		}
	}
	for _, note := range unlisted {
		if turn[note] = 3 - count(e.belongsInIndex(note)); note.Entries != nil {
			turn[note] = count(inHub[note])
		}
	}
	slices.SortStableFunc(unlisted, func(a, b *memory.File) int { return cmp.Compare(turn[a], turn[b]) })
	return unlisted
}

func (e PlannedEntry) opener() string {
	if len(e.Edits) < 2 {
		return ""
	}
	return e.Edits[0].Text
}

type entryPlanner struct {
	*placer
	asked bool
	// lines and units are the room that is left.
	lines, units int
	opened       map[Edit]bool
	// settled holds the notes that another entry takes care of.
	settled map[*memory.File]PlannedEntry
}

func (p *entryPlanner) plan(note *memory.File) PlannedEntry {
	if entry, settled := p.settled[note]; settled {
		entry.Note = note
		return entry
	}
	entry := PlannedEntry{Note: note, In: p.folder.Index, Advice: "List it in the index or in a hub.", Obstacle: p.obstacle(note)}
	if entry.Obstacle != "" {
		return entry
	}
	if entry.In, entry.Edits = p.edits(note); entry.Edits == nil {
		entry.Obstacle, entry.NoRoom = "the index has no room to spare", true
		return entry
	}
	line := strings.TrimSpace(entry.Edits[len(entry.Edits)-1].Text)
	entry.Own, entry.Advice = true, fmt.Sprintf("Add this line to %s: %s", entry.In.Path, line)
	if entry.In.Kind == memory.Index {
		entry.Advice = "Add this line to the index: " + line
	}
	p.cover(note, PlannedEntry{In: entry.In, Edits: entry.Edits, Advice: "List " + note.Path + ", the hub that leads to it."})
	return entry
}

func (p *entryPlanner) edits(note *memory.File) (*memory.File, []Edit) {
	const most, some = 0.5, 0.25
	hub := p.hubFor(note, most)
	if hub == nil || p.belongsInIndex(note) && hub.types[p.typeOf(note)]*2 <= len(hub.notes) {
		// Where room is short, a shorter hook is better than no entry.
		for _, length := range []int{usualEntryLength, 0} {
			if p.lines <= 0 || p.units <= 0 {
				break
			}
			if edits := p.place(note, length); p.take(edits) {
				return p.folder.Index, edits
			}
		}
		if hub = p.hubFor(note, some); hub == nil || p.belongsInIndex(note) {
			return p.folder.Index, nil
		}
	}
	return hub.file, hub.add(hub.style.write(p.folder, hub.file, p.entryFor(note), usualEntryLength))
}

func (p *entryPlanner) obstacle(note *memory.File) string {
	switch index := p.folder.Index; {
	case index.InFence(len(index.Text)):
		return "the index ends inside a code fence that is never closed"
	case !utf8.ValidString(note.Path) || strings.Contains(note.Path, `\`):
		return "its file name cannot be written in a link"
	case p.publishes(note.Path, index.Path):
		return "git ignores the note but not the index, so an entry would publish what it says"
	case p.asked:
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
	for _, edit := range edits {
		if !p.opened[edit] {
			lines -= max(1, strings.Count(edit.Text, p.index.newline))
			units -= memory.Units(edit.Text)
		}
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
		if _, settled := p.settled[entry.To]; !settled {
			p.settled[entry.To] = by
			p.cover(entry.To, by)
		}
	}
}

// addPlanned puts the edits of a plan into a changeset, those that several entries share only once.
func (c *Changeset) addPlanned(plan []PlannedEntry) {
	type editOf struct {
		file *memory.File
		Edit
	}
	made := map[editOf]bool{}
	for _, entry := range plan {
		for _, edit := range entry.Edits {
			if !made[editOf{entry.In, edit}] {
				made[editOf{entry.In, edit}] = true
				c.replace(entry.In, edit.Span, edit.Text)
			}
		}
	}
}
