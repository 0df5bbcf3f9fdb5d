package review

import (
	"strings"

	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Follow returns the accepted copy with a step made in it too, if the step is clerical. What waited before goes on waiting.
func (r *Review) Follow(accepted *memory.Folder, step plan.Step, before, after *memory.Folder) *memory.Folder {
	fix, isFix := step.(plan.Fix)
	hub, isHub := step.(plan.Hub)
	_, isMove := step.(plan.Move)
	_, isFit := step.(plan.Fit)
	movesEntries, isSafeFix := isHub || isFit, isFix && !fix.Unsafe
	if isClerical := isMove || movesEntries || isSafeFix; !isClerical {
		return accepted
	}
	waiting := pathsOf(compare(accepted, before))
	// Lines that nobody has seen must not pass as accepted by moving to another file.
	if movesEntries && waiting[before.Index.Path] {
		return accepted
	}
	replayed := accepted
	if isMove || isFix && len(waiting) > 0 {
		if result, err := r.Folder.Linter.Apply(accepted, step); err == nil && isMove {
			return result.Folder
		} else if err == nil {
			replayed = result.Folder
		}
	}
	written, own := map[string]string{}, filesOf(replayed)
	for _, change := range edit.Difference(before, after) {
		switch {
		case change.Deleted || change.Created && isMove:
		case !waiting[change.Path] && hub.Description != "" && !strings.Contains(change.Before, hub.Description):
			// A hub's description is new words.
			written[change.Path] = strings.ReplaceAll(change.After, hub.Description, "hub")
		case !waiting[change.Path]:
			written[change.Path] = change.After
		case own[change.Path] != nil:
			written[change.Path] = own[change.Path].Source()
		}
	}
	return accepted.Changed(written, nil)
}
