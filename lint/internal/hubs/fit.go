// Package hubs moves lines of the index into hubs and notes, and so makes it fit.
package hubs

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/listing"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/steps"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
	"mnemolint/lint/wording"
)

// mover is a draft that takes lines out of the index.
type mover struct {
	*steps.Draft
	// origin is the folder before any line has moved.
	origin *listing.Lister
}

// Fit lists every note, and brings the index under 80% of its limits by moving
// no more of its lines into hubs than that takes.
func Fit(draft *steps.Draft) error {
	d := &mover{draft, draft.Lister}
	if err := changeset.CheckAppendable(d.Folder.Index); err != nil {
		return err
	}
	// Entries first go where --fix would put them, however full the index gets, but in
	// batches that keep it within the size of a file. Then they move with their section.
	const batchShare = 40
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

// cost is room in the index.
type cost struct{ lines, units int }

func (c cost) minus(other cost) cost { return cost{c.lines - other.lines, c.units - other.units} }

// share returns how much of a need a saving meets: 1 or more is all of it.
func (c cost) share(need cost) float64 {
	share := math.Inf(1)
	if need.lines > 0 {
		share = float64(c.lines) / float64(need.lines)
	}
	if need.units > 0 {
		share = min(share, float64(c.units)/float64(need.units))
	}
	return share
}

func (d *mover) excess() cost {
	budget := d.Folder.Budget()
	return cost{budget.Lines + 1 - memory.CrowdedShare*memory.MaxIndexLines, budget.Units + 1 - memory.CrowdedShare*memory.MaxIndexUnits}
}

// makeRoom takes each source of transfers only when those before it are used up.
func (d *mover) makeRoom() error {
	for _, source := range sources {
		for need := d.excess(); need.lines > 0 || need.units > 0; {
			chosen := d.choose(source(d, outline.Chapters(d.Folder.Index)), need)
			if len(chosen) == 0 {
				break
			}
			if err := d.transfer(chosen); err != nil {
				return err
			}
			was := need
			if need = d.excess(); need.lines >= was.lines && need.units >= was.units {
				break
			}
		}
	}
	if need := d.excess(); need.lines > 0 || need.units > 0 {
		return errors.New("the index cannot be made to fit by moving whole lines; shorten its longest ones first")
	}
	return nil
}

// choose takes the transfer that meets the need and moves fewest of the owner's own lines. While
// none meets it, it takes the one that saves most, those of entries that were just added first.
func (d *mover) choose(candidates []transfer, need cost) []transfer {
	type option struct {
		transfer
		saving cost
		// own is the length of the lines that the index had before.
		own, length int
	}
	index := d.Folder.Index
	var options []option
	for _, t := range candidates {
		o := option{transfer: t, saving: cost{-1 - oneIf(t.heading != "") - strings.Count(index.Text[withGapBefore(index, t.items[0]).Start:t.items[0].Start], "\n\n"), -writing.UsualEntryLength - len(t.heading)}}
		for _, it := range t.items {
			text := index.Slice(withGapBefore(index, it))
			o.saving.lines += strings.Count(text, "\n")
			o.saving.units += memory.Units(text)
			o.length += len(text)
			o.own += len(text) * oneIf(len(it.Notes) == 0 || d.wasListed(it.Notes[0]))
		}
		options = append(options, o)
	}
	var chosen []transfer
	for need.lines > 0 || need.units > 0 {
		options = slices.DeleteFunc(options, func(o option) bool {
			return (need.lines <= 0 || o.saving.lines <= 0) && (need.units <= 0 || o.saving.units <= 0)
		})
		if len(options) == 0 {
			break
		}
		best := 0
		for i, o := range options {
			b := options[best]
			meets, bestMeets := o.saving.share(need) >= 1, b.saving.share(need) >= 1
			order := cmp.Or(oneIf(bestMeets)-oneIf(meets), oneIf(2*o.own > o.length)-oneIf(2*b.own > b.length), cmp.Compare(b.saving.share(need), o.saving.share(need)))
			if meets && bestMeets {
				order = cmp.Or(o.own-b.own, o.length-b.length)
			}
			if order < 0 {
				best = i
			}
		}
		chosen, need = append(chosen, options[best].transfer), need.minus(options[best].saving)
		options = slices.Delete(options, best, best+1)
	}
	return chosen
}

func (d *mover) wasListed(note *memory.File) bool {
	was := d.origin.Folder.At(note.Path)
	return was != nil && was.Listed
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

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
