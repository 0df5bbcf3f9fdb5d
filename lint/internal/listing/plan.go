// Package listing finds where, in the index or a hub, the entry of a note belongs.
package listing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// Lister plans index entries for the notes of one folder. It is safe for concurrent use.
type Lister struct {
	*writing.Writer
	// RenamedNotes returns the broken entries that seem to point to an unlisted note's old name.
	RenamedNotes func() []Renamed
}

// New returns the lister of a writer's folder.
func New(writer *writing.Writer) *Lister {
	ls := &Lister{Writer: writer}
	ls.RenamedNotes = sync.OnceValue(ls.findRenamed)
	return ls
}

// Plan plans entries for all unlisted notes together, since they compete for room. It fills the index up to share of
// its limits. If asked is set, the user requested this, so doubtful entries are added too. If paths are given, it plans
// only for those notes.
func (ls *Lister) Plan(share float64, asked bool, paths ...string) []PlannedEntry {
	isWanted := map[string]bool{}
	for _, path := range paths {
		isWanted[path] = true
	}
	unlisted := slices.DeleteFunc(ls.unlistedInTurn(), func(note *memory.File) bool {
		return paths != nil && !isWanted[note.Path]
	})
	if len(unlisted) == 0 {
		return nil
	}
	planner := ls.newPlanner(share, asked)
	for _, renamed := range ls.RenamedNotes() {
		if renamed.Sure || !asked {
			planner.settled[renamed.Note] = renamed.asPlan()
		}
	}
	return planner.planAll(unlisted)
}

func (p *entryPlanner) planAll(notes []*memory.File) []PlannedEntry {
	plan := make([]PlannedEntry, len(notes))
	for i, note := range notes {
		plan[i] = p.plan(note)
	}
	// Insertions at one offset are written in this order, so sort to keep the entries of each new list together.
	slices.SortStableFunc(plan, func(a, b PlannedEntry) int { return strings.Compare(a.opener(), b.opener()) })
	return plan
}

// Unbounded is the share to pass to Plan for no limit. The gate then checks that the index still loads.
const Unbounded = 1000

// PlanAsked plans the entries that the user has asked for, whatever room they take.
func (ls *Lister) PlanAsked(notes []*memory.File) []PlannedEntry {
	return ls.newPlanner(Unbounded, true).planAll(notes)
}

func (ls *Lister) newPlanner(share float64, asked bool) *entryPlanner {
	used := ls.Folder.Budget()
	return &entryPlanner{
		placer: ls.newPlacer(), asked: asked, opened: map[changeset.Edit]bool{},
		settled: map[*memory.File]PlannedEntry{},
		lines:   int(share*memory.MaxIndexLines) - used.Lines,
		units:   int(share*memory.MaxIndexUnits) - used.Units - LinkGrowth(ls.Folder),
	}
}

// unlistedInTurn returns the unlisted notes in order of priority. Hubs come first, outermost first, since one entry for
// a hub lists all its notes. Then come the notes that most need to be in the index.
func (ls *Lister) unlistedInTurn() []*memory.File {
	unlisted := slices.DeleteFunc(slices.Clone(ls.Folder.Notes), func(note *memory.File) bool {
		return !note.NeedsEntry()
	})
	inHub := map[*memory.File]bool{}
	turn := map[*memory.File]int{}
	for _, note := range unlisted {
		for _, entry := range note.Entries {
			inHub[entry.To] = true
		}
	}
	for _, note := range unlisted {
		const outerHub, innerHub, neededInIndex, other = 0, 1, 2, 3
		switch {
		case note.Entries != nil && !inHub[note]:
			turn[note] = outerHub
		case note.Entries != nil:
			turn[note] = innerHub
		case ls.BelongsInIndex(note):
			turn[note] = neededInIndex
		default:
			turn[note] = other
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
	opened       map[changeset.Edit]bool
	// settled holds the notes that need no entry of their own, because another planned entry covers them.
	settled map[*memory.File]PlannedEntry
}

func (p *entryPlanner) plan(note *memory.File) PlannedEntry {
	if entry, settled := p.settled[note]; settled {
		entry.Note = note
		return entry
	}
	entry := PlannedEntry{
		Note:     note,
		In:       p.Folder.Index,
		Advice:   "List it in the index or in a hub.",
		Obstacle: p.obstacle(note),
	}
	if entry.Obstacle != "" {
		return entry
	}
	entry.In, entry.Edits = p.edits(note)
	if entry.Edits == nil {
		entry.Obstacle, entry.NoRoom = "the index has no room to spare", true
		return entry
	}
	line := strings.TrimSpace(entry.Edits[len(entry.Edits)-1].Text)
	entry.Own = true
	entry.Advice = fmt.Sprintf("Add this line to %s: %s", entry.In.Path, line)
	if entry.In.Kind == memory.Index {
		entry.Advice = "Add this line to the index: " + line
	}
	p.cover(note, PlannedEntry{
		In: entry.In, Edits: entry.Edits, Advice: "List " + note.Path + ", the hub that leads to it.",
	})
	return entry
}

func (p *entryPlanner) edits(note *memory.File) (*memory.File, []changeset.Edit) {
	const most, some = 0.5, 0.25
	usual := p.usualHubFor(note)
	hub := cmp.Or(usual, p.hubFor(note, most))
	if hub == nil || usual == nil && p.BelongsInIndex(note) && hub.types[p.TypeOf(note)]*2 <= len(hub.notes) {
		// If room is short, try a shorter summary before giving up.
		for _, brief := range []bool{false, true} {
			if p.lines <= 0 || p.units <= 0 {
				break
			}
			edits := p.place(note, brief)
			if p.take(edits) {
				return p.Folder.Index, edits
			}
		}
		hub = p.hubFor(note, some)
		if hub == nil || p.BelongsInIndex(note) {
			return p.Folder.Index, nil
		}
	}
	return hub.file, hub.add(hub.style.Write(p.Folder, hub.file, p.EntryFor(note), false))
}

func (p *entryPlanner) obstacle(note *memory.File) string {
	index := p.Folder.Index
	switch {
	case index.InFence(len(index.Text)):
		return "the index ends inside a code fence that is never closed"
	case !utf8.ValidString(note.Path) || strings.Contains(note.Path, `\`):
		return "its file name cannot be written in a link"
	case p.MayCopy(note.Path, index.Path) != nil:
		return p.MayCopy(note.Path, index.Path).Error()
	case p.asked:
	case writing.HasSecretInHeadline(note):
		return "its title or description holds a secret"
	case note.Kind == memory.Note && listsMissingNote(note, map[*memory.File]bool{}):
		return "it would become a hub with dead entries; fix its broken links first"
	}
	return ""
}

func listsMissingNote(hub *memory.File, seen map[*memory.File]bool) bool {
	if hub.Entries == nil || hub.Listed || seen[hub] {
		return false
	}
	seen[hub] = true
	return slices.ContainsFunc(hub.Links, func(link memory.Link) bool {
		return link.Missing && link.InList && link.Form == memory.MarkdownLink
	}) ||
		slices.ContainsFunc(hub.Entries, func(entry memory.Link) bool { return listsMissingNote(entry.To, seen) })
}

// take reserves room in the index for edits, if there is enough.
func (p *entryPlanner) take(edits []changeset.Edit) bool {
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
		_, settled := p.settled[entry.To]
		if !settled {
			p.settled[entry.To] = by
			p.cover(entry.To, by)
		}
	}
}

// AddPlanned adds the edits of planned entries to a changeset. An edit that several entries share is added once.
func AddPlanned(changes *changeset.Set, plan []PlannedEntry) {
	type editOf struct {
		file *memory.File
		changeset.Edit
	}
	made := map[editOf]bool{}
	for _, entry := range plan {
		for _, edit := range entry.Edits {
			if !made[editOf{entry.In, edit}] {
				made[editOf{entry.In, edit}] = true
				changes.Replace(entry.In, edit.Span, edit.Text)
			}
		}
	}
}

// PlannedEntry says how an unlisted note is to be listed, or why it cannot be. See edit.PlannedEntry for its fields.
type PlannedEntry struct {
	Note, In         *memory.File
	Edits            []changeset.Edit
	Advice, Obstacle string
	Own, NoRoom      bool
}

// LinkGrowth returns how much longer the loaded part of the index would be with its inexact links made exact.
func LinkGrowth(folder *memory.Folder) (growth int) {
	index := folder.Index
	cut := folder.Budget().Cut
	for _, link := range index.Links {
		if link.Inexact && (cut < 0 || link.TargetSpan.Start < cut) {
			growth += max(0, memory.Units(writing.ExactTarget(folder, index, link,
				link.To))-memory.Units(index.Slice(link.TargetSpan)))
		}
	}
	return growth
}
