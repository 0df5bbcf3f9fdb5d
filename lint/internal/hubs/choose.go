package hubs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mnemolint/lint/internal/tally"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// option is a candidate transfer, with the room that it saves.
type option struct {
	transfer
	saving cost
	// length is the size of the moved lines. own is the size of those that were in the index before.
	own, length int
}

func (m *mover) weigh(t transfer) option {
	// The entry for the new hub uses up some of the saved room.
	const entryLength = writing.UsualEntryLength + 50
	index := m.Folder.Index
	first := t.items[0]
	gapAbove := strings.Count(index.Text[withGapBefore(index, first).Start:first.Start], "\n\n")
	o := option{transfer: t, saving: cost{-1 - tally.OneIf(t.heading != "") - gapAbove, -entryLength - len(t.heading)}}
	for _, it := range t.items {
		text := index.Slice(withGapBefore(index, it))
		o.saving.lines += max(1, strings.Count(text, "\n"))
		o.saving.units += memory.Units(text)
		o.length += len(text)
		if len(it.Notes) == 0 || m.wasListed(it.Notes[0]) {
			o.own += len(text)
		}
	}
	return o
}

// choose picks transfers until the need is met. It prefers one that meets the need while moving the fewest existing
// lines. Failing that, it takes the largest saving, newly added entries first.
func (m *mover) choose(candidates []transfer, need cost) (chosen []transfer) {
	var options []option
	for _, t := range candidates {
		options = append(options, m.weigh(t))
	}
	for need.isNeeded() {
		options = slices.DeleteFunc(options, func(o option) bool {
			return (need.lines <= 0 || o.saving.lines <= 0) && (need.units <= 0 || o.saving.units <= 0)
		})
		if len(options) == 0 {
			break
		}
		best := 0
		for i, o := range options {
			if !o.isDivisible && o.compare(options[best], need) < 0 {
				best = i
			}
		}
		taken := options[best]
		// Move as few entries as possible.
		for taken.isDivisible && len(taken.items) > smallestHub {
			fewer := taken.transfer
			fewer.items = fewer.items[:len(fewer.items)-1]
			if need.minus(m.weigh(fewer).saving).isNeeded() {
				break
			}
			taken = m.weigh(fewer)
		}
		chosen = append(chosen, taken.transfer)
		need = need.minus(taken.saving)
		options = slices.Delete(options, best, best+1)
	}
	return chosen
}

func (o option) compare(other option, need cost) int {
	meets := o.saving.share(need) >= 1
	otherMeets := other.saving.share(need) >= 1
	if meets && otherMeets {
		return cmp.Or(o.own-other.own, o.length-other.length)
	}
	return cmp.Or(tally.OneIf(otherMeets)-tally.OneIf(meets),
		tally.OneIf(2*o.own > o.length)-tally.OneIf(2*other.own > other.length),
		cmp.Compare(other.saving.share(need), o.saving.share(need)))
}

func (m *mover) wasListed(note *memory.File) bool {
	was := m.origin.Folder.At(note.Path)
	return was != nil && was.Listed
}

// cost is an amount of room in the index, in lines and UTF-16 units.
type cost struct{ lines, units int }

func (c cost) minus(other cost) cost { return cost{c.lines - other.lines, c.units - other.units} }

// share returns the fraction of a need that this saving covers. 1 or more means all of it.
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

func (c cost) isNeeded() bool { return c.lines > 0 || c.units > 0 }
