package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Reshaping is the outcome, in memory, of one of an Editor's commands. It has been checked:
// no word is lost but what was to be removed, no link is newly broken, and no note stops being listed.
type Reshaping struct {
	// Folder is the folder afterwards; Difference gives the files to write.
	Folder *memory.Folder
	// Moved gives the new path of a note that was renamed or merged.
	Moved map[string]string
	// Created holds the paths of the notes that were split off, in their order in the parent.
	Created []string
	// Account says in a few lines what was done.
	Account []string
}

// draft is a reshaping under way. Its Editor is that of the folder as the last step left it.
type draft struct {
	*Editor
	origin *Editor
	// changes is the step that is being put together.
	changes          *Changeset
	dropped          []string
	moved            map[string]string
	created, account []string
}

func (e *Editor) begin() *draft {
	return &draft{Editor: e, origin: e, changes: New(e.folder), moved: map[string]string{}}
}

func (d *draft) say(line string) { d.account = append(d.account, line) }

// step applies the changes so far, so that the next ones can refer to new files.
func (d *draft) step() error {
	if len(d.changes.edits)+len(d.changes.created)+len(d.changes.destinations) == 0 {
		return nil
	}
	after, err := d.changes.apply()
	if err != nil {
		return err
	}
	d.dropped = append(d.dropped, d.changes.dropped...)
	next := NewEditor(after, Options{Types: d.Types, Ignored: d.Ignored})
	next.habits, next.leads = d.habits, d.leads
	d.Editor, d.changes = next, New(after)
	return nil
}

func (d *draft) finish() (*Reshaping, error) {
	if err := d.step(); err != nil {
		return nil, err
	}
	before, after := d.origin.folder, d.folder
	if err := checkLoads(before, after); err != nil {
		return nil, fmt.Errorf("%w; make room first with hub --fit", err)
	}
	if err := cmp.Or(d.checkListed(), checkLinks(before, after), checkWords(before, after, d.dropped)); err != nil {
		return nil, err
	}
	return &Reshaping{Folder: after, Moved: d.moved, Created: d.created, Account: d.account}, nil
}

func (d *draft) checkListed() error {
	var dropped []string
	for _, note := range d.origin.folder.Notes {
		if now := d.folder.At(cmp.Or(d.moved[note.Path], note.Path)); note.Listed && now != nil && now.NeedsEntry() && !now.Excluded {
			dropped = append(dropped, now.Path)
		}
	}
	if len(dropped) > 0 {
		return fmt.Errorf("%s would no longer be listed: %s", wording.Count(len(dropped), "note"), wording.Some(dropped))
	}
	return nil
}

func checkLinks(before, after *memory.Folder) error {
	missing := 0
	for _, file := range before.Targets() {
		missing += len(missingIn(file))
	}
	var example error
	for _, file := range after.Targets() {
		links := missingIn(file)
		missing -= len(links)
		if was := before.At(file.Path); len(links) > 0 && (was == nil || len(links) > len(missingIn(was))) {
			example = fmt.Errorf("a link in %s, such as the one to %s, would lead nowhere", file.Path, wording.Quote(links[len(links)-1].Target))
		}
	}
	if missing < 0 {
		return example
	}
	return nil
}

func missingIn(file *memory.File) []memory.Link {
	var missing []memory.Link
	for _, link := range file.Links {
		if link.Missing {
			missing = append(missing, link)
		}
	}
	return missing
}

// checkWords is the last guard against a mistake of the editor's own.
func checkWords(before, after *memory.Folder, dropped []string) error {
	balance := map[string]int{}
	tally := func(text string, by int) {
		for start, end := words.Next(text, 0); start < end; start, end = words.Next(text, end) {
			balance[text[start:end]] += by
		}
	}
	for _, change := range Difference(before, after) {
		tally(change.Before, 1)
		tally(change.After, -1)
	}
	for _, text := range dropped {
		tally(text, -1)
	}
	maps.DeleteFunc(balance, func(_ string, lost int) bool { return lost <= 0 })
	if len(balance) > 0 {
		return fmt.Errorf("the change would lose %s; this is a fault in mnemolint", wording.Count(len(balance), "word"))
	}
	return nil
}

// list gives entries to notes that a step has made, or brought out of retirement.
func (d *draft) list(paths ...string) error {
	if d.folder.Index.Missing {
		return nil
	}
	// The room is checked when all is done.
	const unbounded = 1000
	plan := slices.DeleteFunc(d.planEntries(unbounded, true), func(entry PlannedEntry) bool { return !slices.Contains(paths, entry.Note.Path) })
	d.changes.addPlanned(plan)
	return d.step()
}
