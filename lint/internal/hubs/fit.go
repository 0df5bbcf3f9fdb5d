// Package hubs moves lines of the index into hubs and notes, and so makes it fit.
package hubs

import (
	"errors"
	"fmt"
	"slices"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/listing"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/steps"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/prose"
	"mnemolint/lint/wording"
)

// mover is a draft that takes lines out of the index.
type mover struct {
	*steps.Draft
	// origin is the folder before any line has moved.
	origin *listing.Lister
	// crowded is set once the index has been past 80%.
	crowded bool
	// newcomers holds the paths of the notes that the index did not list before.
	newcomers map[string]bool
	// wasCrowded is set if the index was past 80% without the newcomers.
	wasCrowded bool
	// newcomersGoAlong makes new entries rank as ordinary ones, so that they move with their section or subject.
	newcomersGoAlong bool
	// warnings caches the result of warningItems for the version of the index in warningsOf.
	warnings   map[int]bool
	warningsOf *memory.File
}

// Fit lists every note. If the index is then past 80% of its limits, it brings it to 70%, by the cheapest room first.
func Fit(draft *steps.Draft) error { return fit(draft, draft.Folder) }

// fit gives the notes that were listed in an earlier state of the folder the first claim to the index.
func fit(draft *steps.Draft, earlier *memory.Folder) error {
	d := &mover{Draft: draft, origin: draft.Lister, newcomers: map[string]bool{}}
	d.wasCrowded = earlier.Budget().Share() > memory.CrowdedShare
	for _, note := range d.Folder.Notes {
		was := earlier.At(note.Path)
		d.newcomers[note.Path] = was == nil || !was.Listed
	}
	index := d.Folder.Index
	if err := changeset.CheckAppendable(d.Folder.Index); err != nil {
		return err
	}
	// Entries first go where --fix would put them, however full the index gets, but in
	// batches that keep it within the size of a file. Then they move with their section.
	const batchShare = 24
	if d.Folder.Budget().Share() > batchShare/2 {
		if err := d.makeRoom(); err != nil {
			return err
		}
	}

	for listed := -1; listed != 0; {
		plan := d.Plan(batchShare, true)
		listed = len(slices.DeleteFunc(slices.Clone(plan), func(entry listing.PlannedEntry) bool { return entry.Edits == nil }))
		listing.AddPlanned(d.Changes, plan)
		d.sayListed(plan, listed)
		if err := d.Commit(); err != nil {
			return err
		}
		if err := d.makeRoom(); err != nil {
			return err
		}
	}
	err := d.DropEmptiedHeadings(index)
	if err != nil {
		return err
	}
	budget := d.Folder.Budget()
	if d.Lister == d.origin {
		d.Say("Every note is listed, and the index has room.")
	}
	d.Say(fmt.Sprintf("The index is at %d%% of what Claude Code loads: %s, %s.", int(100*budget.Share()), wording.Count(budget.Lines, "line"), wording.Count(budget.Units, "character")))
	return d.Commit()
}

func (d *mover) sayListed(plan []listing.PlannedEntry, listed int) {
	if listed > 0 {
		d.Say("Listed " + wording.Count(listed, "unlisted note") + ".")
		return
	}
	for _, entry := range plan {
		d.Say(fmt.Sprintf("%s stays unlisted: %s.", entry.Note.Path, entry.Obstacle))
	}
}

// roomyShare is how full Fit leaves a crowded index. Claude Code itself asks for 140 of 200 lines.
const roomyShare = 0.7

func (d *mover) excess() cost {
	budget := d.Folder.Budget()
	return cost{budget.Lines - roomyShare*memory.MaxIndexLines, budget.Units - roomyShare*memory.MaxIndexUnits}
}

// makeRoom takes each kind of room only when the cheaper ones are used up.
func (d *mover) makeRoom() error {
	if d.crowded = d.crowded || d.Folder.Budget().Share() > memory.CrowdedShare; !d.crowded {
		return nil
	}

	for _, stage := range []func() error{
		d.dropBlankLines, d.dropRepeatedLines, d.dropRetiredEntries,
		func() error { return d.moveOut(contentSources, d.excess) },
		d.moveWholeSubjects,
		func() error { return d.moveOut(newEntrySources, d.excess) },
		func() error { return d.moveEntries(d.excess) },
	} {
		if !d.excess().isNeeded() {
			return nil
		}
		if err := stage(); err != nil {
			return err
		}
	}
	if d.Folder.Budget().Share() > memory.CrowdedShare {
		return errors.New("the index cannot be made to fit by moving whole lines; shorten its longest ones first")
	}
	return nil
}

// moveWholeSubjects makes the room that the owner's own entries lack. The new entries of a section or a subject
// go along with it, so that it does not end up in two hubs.
func (d *mover) moveWholeSubjects() error {
	if !d.wasCrowded {
		return nil
	}
	ownExcess := func() cost {
		excess := d.excess()
		for _, chapter := range outline.Chapters(d.Folder.Index) {
			for _, it := range chapter.Items {
				if len(it.Notes) > 0 && d.newcomers[it.Notes[0].Path] {
					excess = excess.minus(cost{1, 1 + memory.Units(d.Folder.Index.Slice(it.Span))})
				}
			}
		}
		return excess
	}
	d.newcomersGoAlong = true
	defer func() { d.newcomersGoAlong = false }()
	err := d.moveOut([]source{(*mover).finishedWork}, ownExcess)
	if err == nil {
		err = d.leaveToOwnHubs(ownExcess)
	}
	if err != nil {
		return err
	}
	sources := []source{ofRank((*mover).bySection, ordinaryEntry), ofRank((*mover).bySubject, ordinaryEntry)}
	return d.moveOut(sources, ownExcess)
}

// moveEntries takes finished work first, and makes no other hub while the owner's own will do.
func (d *mover) moveEntries(excess func() cost) error {
	if !d.wasCrowded {
		// The owner's entries had room, so they stay unless the new hubs alone fill the index.
		err := d.moveOut([]source{(*mover).newHubs}, excess)
		if err != nil || d.Folder.Budget().Share() <= memory.CrowdedShare {
			return err
		}
	}
	if err := d.moveOut([]source{(*mover).finishedWork}, excess); err != nil {
		return err
	}
	if err := d.leaveToOwnHubs(excess); err != nil {
		return err
	}
	return d.moveOut(entrySources, excess)
}

// moveOut takes each source of transfers only when those before it are used up.
func (d *mover) moveOut(sources []source, excess func() cost) error {
	for _, source := range sources {
		for need := excess(); need.isNeeded(); {
			chosen := d.choose(source(d, outline.Chapters(d.Folder.Index)), need)
			if len(chosen) == 0 {
				break
			}
			if err := d.transfer(chosen); err != nil {
				return err
			}
			was := need
			if need = excess(); need.lines >= was.lines && need.units >= was.units {
				break
			}
		}
	}
	return nil
}

// Groups returns, by subject, the notes that take room in the index or still need some, and that could go into hubs.
func Groups(d *writing.Writer) []prose.Group {
	inIndex := map[*memory.File]bool{}
	for _, entry := range d.Folder.Index.Entries {
		inIndex[entry.To] = true
	}
	groups, _ := d.Prose().Groups(slices.DeleteFunc(slices.Clone(d.Folder.Notes), func(note *memory.File) bool {
		return note.Kind == memory.Hub || d.BelongsInIndex(note) || !inIndex[note] && !note.NeedsEntry()
	}), writing.LargestHub)
	return groups
}

// ImportAndFit carries out an import step, and then makes room if the index has become crowded.
// An index that was copied whole stays as its owner had it, unless it does not load.
func ImportAndFit(d *steps.Draft, step plan.Import) error {
	before := d.Folder
	err := d.Import(step)
	if err != nil || d.Folder == before {
		return err
	}
	budget := d.Folder.Budget()
	if budget.Cut < 0 && (len(before.Notes) == 0 || budget.Share() <= memory.CrowdedShare) {
		return nil
	}
	if len(before.Notes) == 0 {
		return Fit(d)
	}
	return fit(d, before)
}
