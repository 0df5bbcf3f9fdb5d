package changes

import (
	"cmp"

	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
)

// Restore prepares the writes that return files and their entries to the accepted state. Like Undo, it skips the gate
// and reports the findings that come back.
func Restore(w *workspace.Workspace, seen *review.Review, chosen ...review.Change) (*Pending, error) {
	after, accepted, err := seen.Restored(chosen...)
	if err != nil {
		return nil, err
	}
	p := &Pending{Folder: seen.Folder, After: after, workspace: w, accepted: accepted}
	differences := edit.Difference(seen.Folder.Model, after)
	for _, change := range differences {
		write := writeOf(seen.Folder, change, nil)
		write.Mode = cmp.Or(seen.AcceptedMode(change.Path), write.Mode)
		p.Writes = append(p.Writes, write)
	}
	for _, change := range chosen {
		verb := "Restored "
		if change.Kind == review.Added {
			verb = "Removed "
		}
		p.Account = append(p.Account, verb+seen.Folder.Show(cmp.Or(change.From, change.Path))+".")
	}
	p.Account = append(p.Account, FindingsThatReturn(seen.Folder, after)...)
	return p, checkPaths(seen.Folder, differences)
}
