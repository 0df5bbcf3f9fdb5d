package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
type Change struct {
	Path          string
	Before, After string
	// Created is set if the file did not exist.
	Created bool
}

// One fix can open the way for another, but never by this many steps.
const maxFixRounds = 10

// Fix applies fixes and checks again until none is left. It fails if they do
// not settle, break a file's parsing or take the index past its limits.
func (l Linter) Fix(folder *memory.Folder, unsafe bool) (*Repair, error) {
	repair := &Repair{Folder: folder}
	for range maxFixRounds {
		repair.Findings = l.Check(repair.Folder)
		sources := map[string]string{}
		for _, group := range fixesByFile(repair.Findings, unsafe) {
			edits, applied := compatibleEdits(group)
			sources[group[0].Fix.File.Path] = applyEdits(group[0].Fix.File, edits)
			repair.Fixed = append(repair.Fixed, applied...)
		}
		if len(sources) == 0 {
			repair.Changes = changesBetween(folder, repair.Folder)
			return repair, nil
		}
		next := repair.Folder.With(sources)
		if err := checkUnharmed(repair.Folder, next); err != nil {
			return nil, err
		}
		repair.Folder = next
	}
	last := repair.Fixed[len(repair.Fixed)-1]
	return nil, fmt.Errorf("the fixes do not settle: %s keeps changing %s", last.Rule, last.Fix.File.Path)
}

// fixesByFile groups the fixable findings by the file to edit, in order of position.
func fixesByFile(findings []Finding, unsafe bool) [][]Finding {
	fixable := slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Fix == nil || f.Fix.Unsafe && !unsafe })
	slices.SortStableFunc(fixable, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Fix.File.Path, b.Fix.File.Path), cmp.Compare(a.Fix.Edits[0].Span.Start, b.Fix.Edits[0].Span.Start),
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

// compatibleEdits leaves a fix that collides with an earlier one for the next round.
func compatibleEdits(findings []Finding) (edits []Edit, applied []Finding) {
	made := map[Edit]bool{}
	for _, finding := range findings {
		fresh := slices.DeleteFunc(slices.Clone(finding.Fix.Edits), func(edit Edit) bool { return made[edit] })
		if len(fresh) > 0 && len(edits) > 0 && collide(edits[len(edits)-1].Span, fresh[0].Span) {
			continue
		}
		for _, edit := range fresh {
			made[edit] = true
		}
		edits, applied = append(edits, fresh...), append(applied, finding)
	}
	return edits, applied
}

// collide also counts an insertion at the end of replaced text, which it may rely on.
func collide(first, second memory.Span) bool {
	return second.Start < first.End || first.Start < first.End && second == memory.Span{Start: first.End, End: first.End}
}

func applyEdits(file *memory.File, edits []Edit) string {
	source := file.Source()
	byteOrderMark := len(source) - len(file.Text)
	var fixed strings.Builder
	done := 0
	for _, edit := range edits {
		fixed.WriteString(source[done : byteOrderMark+edit.Span.Start])
		fixed.WriteString(edit.Text)
		done = byteOrderMark + edit.Span.End
	}
	fixed.WriteString(source[done:])
	return fixed.String()
}

func filesByPath(folder *memory.Folder) map[string]*memory.File {
	files := map[string]*memory.File{folder.Index.Path: folder.Index}
	for _, file := range folder.Files {
		files[file.Path] = file
	}
	return files
}

func checkUnharmed(before, after *memory.Folder) error {
	old := filesByPath(before)
	for _, file := range after.Files {
		was := old[file.Path]
		if file.Err != nil && was.Err == nil {
			return fmt.Errorf("after the fixes %s %w", file.Path, file.Err)
		}
		if len(file.Frontmatter.Faults) > len(was.Frontmatter.Faults) {
			return fmt.Errorf("the fixes would break the frontmatter of %s", file.Path)
		}
	}
	if after.Budget().Cut >= 0 && before.Budget().Cut < 0 {
		return fmt.Errorf("the fixes would take %s past its load limit", after.Index.Path)
	}
	return nil
}

func changesBetween(before, after *memory.Folder) []Change {
	var changes []Change
	old := filesByPath(before)
	for _, file := range after.Files {
		if was := old[file.Path]; was.Missing || was.Source() != file.Source() {
			changes = append(changes, Change{Path: file.Path, Before: was.Source(), After: file.Source(), Created: was.Missing})
		}
	}
	return changes
}
