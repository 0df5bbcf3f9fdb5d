package changes

import (
	"fmt"

	"mnemolint/cmd/mnemolint/internal/snapshot"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/wording"
)

// RestoreSnapshot prepares the writes that return a folder to its snapshot. An old snapshot needs force.
// Like Undo, it skips the gate and reports the findings that return.
func RestoreSnapshot(w *workspace.Workspace, folder *workspace.Loaded, force bool) (*Pending, error) {
	stored, err := snapshot.Open(w, folder)
	if err != nil {
		return nil, err
	}
	if !stored.IsRecent() && !force {
		return nil,
			fmt.Errorf("the snapshot of %s is from %s, over twelve hours ago, and all work since would be taken back. "+
				"See it with review --snapshot; add --force to go ahead", folder.Path, snapshot.When(stored))
	}
	restoration := snapshot.Restore(folder, stored)
	p := &Pending{Folder: folder, workspace: w}
	summary := fmt.Sprintf("Put %s back as it was at %s: %s changed. mnemolint undo takes this back.",
		folder.Path, snapshot.When(stored), wording.Count(len(restoration.Changes), "file"))
	if len(restoration.Changes) == 0 {
		summary = fmt.Sprintf("There is nothing to put back in %s since the snapshot of %s.", folder.Path,
			snapshot.When(stored))
	}
	for _, change := range restoration.Changes {
		write := writeOf(folder, change, nil)
		if change.Deleted {
			p.Account = append(p.Account, "Removed "+folder.Show(change.Path)+", which is not in the snapshot.")
		} else {
			old := stored.Files[change.Path]
			write.Mode = old.Mode
			write.Modified = store.JustAfter(old.Modified)
		}
		p.Writes = append(p.Writes, write)
	}
	for _, name := range restoration.LeftAlone {
		p.Account = append(p.Account, "Left "+folder.Show(name)+
			" alone: it is a link, is unreadable, or is in another folder.")
	}
	p.After = folder.Model.Changed(inFolder(folder, p.Writes))
	p.Account = append(p.Account, summary)
	p.Account = append(p.Account, FindingsThatReturn(folder, p.After)...)
	return p, checkPaths(folder, restoration.Changes)
}
