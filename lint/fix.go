package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint/edit"
	"mnemolint/lint/internal/gate"
	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/internal/steps"
	"mnemolint/lint/memory"
)

// Repair is a folder after its fixes, in memory.
type Repair struct {
	// Folder is the fixed folder, and Findings what is left in it.
	Folder   *memory.Folder
	Findings []Finding
	// Fixed holds the findings whose fixes were applied.
	Fixed []Finding
	// Changes holds the files that differ, sorted by path.
	Changes []Change
}

// Change is the old and new content of one file, secrets included.
type Change edit.Change

// maxFixRounds limits how often fixes are applied and checked again. One fix can reveal another,
// but never this many in a row.
const maxFixRounds = 10

// Fix applies fixes and checks again until none is left. It fails if they do not settle, or where
// Apply would refuse them.
func (l Linter) Fix(folder *memory.Folder, unsafe bool) (*Repair, error) {
	builder := l.begin(folder)
	repair, err := l.fixUntilSettled(builder, unsafe)
	if err == nil {
		err = builder.Check(builder.Settings, l.faults)
	}
	if err != nil {
		return nil, err
	}
	for _, change := range edit.Difference(folder, repair.Folder) {
		repair.Changes = append(repair.Changes, Change(change))
	}
	if !l.Brief {
		parallel.Times(len(repair.Findings), func(i int) { repair.Findings[i].Complete() })
	}
	return repair, nil
}

func (l Linter) fixUntilSettled(builder *steps.Builder, unsafe bool) (*Repair, error) {
	var fixed []Finding
	start := builder.Folder
	l.Brief = true
	for range maxFixRounds {
		findings, err := l.Run(builder.Folder)
		groups := fixesByFile(findings, unsafe)
		if len(groups) == 0 {
			return &Repair{Folder: builder.Folder, Findings: findings, Fixed: fixed}, err
		}
		for _, group := range groups {
			edits, applied := compatibleEdits(group)
			for _, e := range edits {
				builder.Pending.Replace(group[0].Fix.File, e.Span, e.Text)
			}
			fixed = append(fixed, applied...)
		}
		err = builder.Commit()
		if err == nil {
			err = gate.CheckLoads(start, builder.Folder)
		}
		if err != nil {
			return nil, err
		}
	}
	last := fixed[len(fixed)-1]
	return nil, fmt.Errorf("the fixes never finish: %s keeps changing %s", last.Rule, last.Fix.File.Path)
}

// fixesByFile groups the fixable findings by the file to edit, in order of position.
func fixesByFile(findings []Finding, unsafe bool) [][]Finding {
	fixable := slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool {
		return f.Fix == nil || f.Fix.Unsafe && !unsafe
	})
	slices.SortStableFunc(fixable, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Fix.File.Path, b.Fix.File.Path),
			cmp.Compare(a.Fix.Edits[0].Span.Start, b.Fix.Edits[0].Span.Start),
			strings.Compare(a.Rule, b.Rule), cmp.Compare(a.reported, b.reported))
	})
	var groups [][]Finding
	for i, finding := range fixable {
		if i == 0 || finding.Fix.File != fixable[i-1].Fix.File {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], finding)
	}
	return groups
}

// compatibleEdits returns the edits of the fixes that do not overlap. A fix that overlaps an
// earlier one is left for the next round.
func compatibleEdits(findings []Finding) (edits []Edit, applied []Finding) {
	made := map[Edit]bool{}
	for _, finding := range findings {
		fresh := slices.DeleteFunc(slices.Clone(finding.Fix.Edits), func(e Edit) bool { return made[e] })
		if len(fresh) > 0 && len(edits) > 0 && collide(edits[len(edits)-1].Span, fresh[0].Span) {
			continue
		}
		for _, e := range fresh {
			made[e] = true
		}
		edits = append(edits, fresh...)
		applied = append(applied, finding)
	}
	return edits, applied
}

// collide reports whether two edits overlap. An insertion at the end of replaced text counts too,
// since it may depend on that text.
func collide(first, second memory.Span) bool {
	return second.Start < first.End ||
		first.Start < first.End && second == memory.Span{Start: first.End, End: first.End}
}
