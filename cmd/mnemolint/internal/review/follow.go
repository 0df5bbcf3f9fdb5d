package review

import (
	"cmp"
	"slices"
	"strings"

	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Follow applies a step to the accepted copy too, if the step needs no review: a rename, a safe fix, or a move of
// entries. before and after are the folder before and after the step. Unreviewed changes stay unreviewed.
func (r *Review) Follow(accepted *memory.Folder, step plan.Step, before, after *memory.Folder) *memory.Folder {
	switch step := step.(type) {
	case plan.Move:
		return r.followMove(accepted, step, before, after)
	case plan.Fix:
		if !step.Unsafe {
			return r.followFix(accepted, before, after)
		}
	case plan.Hub:
		return followHub(accepted, step.Description, before, after)
	case plan.Fit:
		return followHub(accepted, "", before, after)
	}
	return accepted
}

// followMove repeats the rename in the accepted copy. That fails if the note itself is not accepted yet.
func (r *Review) followMove(accepted *memory.Folder, step plan.Move, before, after *memory.Folder) *memory.Folder {
	note, err := before.Note(step.Note)
	if err != nil {
		return accepted
	}
	step.Note = note.Path
	if accepted.At(note.Path) != nil {
		result, err := r.Folder.Linter.Apply(accepted, step)
		if err == nil {
			return result.Folder
		}
	}
	f := newFollowing(accepted, before, after)
	for _, change := range f.changes {
		if change.Created || change.Deleted {
			f.unseenEntries[change.Path] = true
		}
	}
	f.changes = slices.DeleteFunc(f.changes, func(change edit.Change) bool { return change.Created })
	return accepted.Changed(f.seenFiles(), nil)
}

// followFix applies the fixes to the accepted copy. A file with unreviewed changes has its
// accepted version fixed separately.
func (r *Review) followFix(accepted, before, after *memory.Folder) *memory.Folder {
	f := newFollowing(accepted, before, after)
	written := f.seenFiles()
	if len(f.waiting) == 0 {
		return accepted.Changed(written, nil)
	}
	result, err := r.Folder.Linter.Apply(accepted, plan.Fix{})
	for _, change := range f.changes {
		if err == nil && f.waiting[change.Path] && accepted.At(change.Path) != nil {
			written[change.Path] = result.Folder.At(change.Path).Source()
		}
	}
	return accepted.Changed(written, nil)
}

// followHub accepts a move of entries only if everything that moves has been seen. Otherwise the whole move waits,
// since unseen text would be accepted by moving to another file, or by being quoted in a hub's description.
func followHub(accepted *memory.Folder, description string, before, after *memory.Folder) *memory.Folder {
	f := newFollowing(accepted, before, after)
	entriesAfter := entriesByNote(after)
	for note := range f.unseenEntries {
		if !slices.EqualFunc(f.entriesBefore[note], entriesAfter[note], isSameEntry) {
			return accepted
		}
	}
	for _, change := range f.changes {
		if f.waiting[change.Path] && isListing(before.At(change.Path)) {
			return accepted
		}
	}
	written := f.seenFiles()
	for _, change := range f.changes {
		// A description that was given for the hub is new text, so it is left for review.
		if description != "" && written[change.Path] != "" && !strings.Contains(change.Before, description) {
			written[change.Path] = strings.ReplaceAll(written[change.Path], description, "hub")
		}
	}
	return accepted.Changed(written, nil)
}

// following holds what is needed to copy one step's edits into the accepted copy.
type following struct {
	accepted, after *memory.Folder
	changes         []edit.Change
	entriesBefore   map[string][]placedEntry
	// waiting holds the files that had unreviewed changes before the step. unseenEntries holds
	// those whose entries were unreviewed too.
	waiting, unseenEntries map[string]bool
}

func newFollowing(accepted, before, after *memory.Folder) *following {
	f := &following{
		accepted:      accepted,
		after:         after,
		changes:       edit.Difference(before, after),
		entriesBefore: entriesByNote(before),
		waiting:       pathsOf(compare(accepted, before)),
		unseenEntries: map[string]bool{},
	}
	acceptedEntries := entriesByNote(accepted)
	for note := range f.waiting {
		// An entry that the step adds is made from the note's description, which has not been seen.
		entries := f.entriesBefore[note]
		if len(entries) == 0 || !slices.EqualFunc(entries, acceptedEntries[note], isSameEntry) {
			f.unseenEntries[note] = true
		}
	}
	return f
}

func isSameEntry(a, b placedEntry) bool {
	return a.in == b.in && a.heading == b.heading && a.text == b.text
}

// seenFiles returns the new content of each changed file that had no unreviewed changes.
// Unreviewed entries in it keep their accepted text.
func (f *following) seenFiles() map[string]string {
	written := map[string]string{}
	for _, change := range f.changes {
		if !change.Deleted && !f.waiting[change.Path] {
			acceptedFile := cmp.Or(f.accepted.At(change.Path), new(memory.File))
			written[change.Path] = withEntries(f.after.At(change.Path), acceptedFile, f.unseenEntries)
		}
	}
	return written
}
