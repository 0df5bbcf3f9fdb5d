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

// mover moves lines out of the index into hubs and notes.
type mover struct {
	*steps.Builder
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

// Fit lists every note. If the index is then over 80% of its limits, Fit reduces it to 70%,
// starting with the least harmful ways.
func Fit(builder *steps.Builder) error { return fit(builder, builder.Folder) }

// fit is Fit, but the notes that were listed in the earlier state of the folder keep their places
// in preference to others.
func fit(builder *steps.Builder, earlier *memory.Folder) error {
	m := &mover{Builder: builder, origin: builder.Lister, newcomers: map[string]bool{}}
	m.wasCrowded = earlier.Budget().Share() > memory.CrowdedShare
	for _, note := range m.Folder.Notes {
		was := earlier.At(note.Path)
		m.newcomers[note.Path] = was == nil || !was.Listed
	}
	index := m.Folder.Index
	if err := changeset.CheckAppendable(m.Folder.Index); err != nil {
		return err
	}
	// Add all missing entries where --fix would put them, even if the index overflows, so that they later move with
	// their section. Batches keep the index below the file size limit.
	const batchShare = 24
	if m.Folder.Budget().Share() > batchShare/2 {
		if err := m.makeRoom(); err != nil {
			return err
		}
	}

	for listed := -1; listed != 0; {
		plan := m.Plan(batchShare, true)
		listed = len(slices.DeleteFunc(slices.Clone(plan), func(entry listing.PlannedEntry) bool {
			return entry.Edits == nil
		}))
		listing.AddPlanned(m.Pending, plan)
		m.sayListed(plan, listed)
		if err := m.Commit(); err != nil {
			return err
		}
		if err := m.makeRoom(); err != nil {
			return err
		}
	}
	err := m.DropEmptiedHeadings(index)
	if err != nil {
		return err
	}
	budget := m.Folder.Budget()
	if m.Lister == m.origin {
		m.Say("Every note is listed, and the index has room.")
	}
	m.Say(fmt.Sprintf("The index is at %d%% of what Claude Code loads: %s, %s.", int(100*budget.Share()),
		wording.Count(budget.Lines, "line"), wording.Count(budget.Units, "character")))
	return m.Commit()
}

func (m *mover) sayListed(plan []listing.PlannedEntry, listed int) {
	if listed > 0 {
		m.Say("Listed " + wording.Count(listed, "unlisted note") + ".")
		return
	}
	for _, entry := range plan {
		m.Say(fmt.Sprintf("%s stays unlisted: %s.", entry.Note.Path, entry.Obstacle))
	}
}

// roomyShare is how full Fit leaves a crowded index. Claude Code itself asks for 140 of 200 lines.
const roomyShare = 0.7

func (m *mover) excess() cost {
	budget := m.Folder.Budget()
	return cost{budget.Lines - roomyShare*memory.MaxIndexLines, budget.Units - roomyShare*memory.MaxIndexUnits}
}

// makeRoom shrinks a crowded index. It tries each method only if the less harmful ones did not free enough.
func (m *mover) makeRoom() error {
	m.crowded = m.crowded || m.Folder.Budget().Share() > memory.CrowdedShare
	if !m.crowded {
		return nil
	}

	for _, stage := range []func() error{
		m.dropBlankLines, m.dropRepeatedLines, m.dropRetiredEntries,
		func() error { return m.moveOut(contentSources, m.excess) },
		m.moveWholeSubjects,
		func() error { return m.moveOut(newEntrySources, m.excess) },
		func() error { return m.moveEntries(m.excess) },
	} {
		if !m.excess().isNeeded() {
			return nil
		}
		if err := stage(); err != nil {
			return err
		}
	}
	if m.Folder.Budget().Share() > memory.CrowdedShare {
		return errors.New("the index cannot be made to fit by moving whole lines; shorten its longest ones first")
	}
	return nil
}

// moveWholeSubjects moves whole sections and subjects if the index was crowded even before entries were added. New
// entries move along with them, so that a subject does not end up in two hubs.
func (m *mover) moveWholeSubjects() error {
	if !m.wasCrowded {
		return nil
	}
	ownExcess := func() cost {
		excess := m.excess()
		for _, chapter := range outline.Chapters(m.Folder.Index) {
			for _, it := range chapter.Items {
				if len(it.Notes) > 0 && m.newcomers[it.Notes[0].Path] {
					excess = excess.minus(cost{1, 1 + memory.Units(m.Folder.Index.Slice(it.Span))})
				}
			}
		}
		return excess
	}
	sources := []source{ofRank((*mover).bySection, ordinaryEntry), ofRank((*mover).bySubject, ordinaryEntry)}
	return m.moveWithNewcomers(sources, ownExcess)
}

// moveEntries moves entries of any rank into hubs.
func (m *mover) moveEntries(excess func() cost) error {
	if !m.wasCrowded {
		// The owner's entries had room, so they stay unless the new hubs alone fill the index.
		err := m.moveOut([]source{(*mover).newHubs}, excess)
		if err != nil || m.Folder.Budget().Share() <= memory.CrowdedShare {
			return err
		}
	}
	// New entries that were too few for a hub of their own now leave with the others.
	return m.moveWithNewcomers(entrySources, excess)
}

// moveWithNewcomers moves old and new entries alike: finished work first, then entries that an existing hub
// already lists, then what the sources offer.
func (m *mover) moveWithNewcomers(sources []source, excess func() cost) error {
	m.newcomersGoAlong = true
	defer func() { m.newcomersGoAlong = false }()
	if err := m.moveOut([]source{(*mover).finishedWork}, excess); err != nil {
		return err
	}
	if err := m.leaveToOwnHubs(excess); err != nil {
		return err
	}
	return m.moveOut(sources, excess)
}

// moveOut performs transfers from each source in turn, until the excess is gone.
func (m *mover) moveOut(sources []source, excess func() cost) error {
	for _, source := range sources {
		for need := excess(); need.isNeeded(); {
			chosen := m.choose(source(m, outline.Chapters(m.Folder.Index)), need)
			if len(chosen) == 0 {
				break
			}
			if err := m.transfer(chosen); err != nil {
				return err
			}
			was := need
			need = excess()
			if need.lines >= was.lines && need.units >= was.units {
				break
			}
		}
	}
	return nil
}

// Groups returns the notes that could move into hubs, grouped by subject. It considers notes that
// are in the index or still unlisted.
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
func ImportAndFit(builder *steps.Builder, step plan.Import) error {
	before := builder.Folder
	err := builder.Import(step)
	if err != nil || builder.Folder == before {
		return err
	}
	budget := builder.Folder.Budget()
	if budget.Cut < 0 && (len(before.Notes) == 0 || budget.Share() <= memory.CrowdedShare) {
		return nil
	}
	if len(before.Notes) == 0 {
		return Fit(builder)
	}
	return fit(builder, before)
}
