package audit

import (
	"slices"

	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/plan"
)

// DropFinishedRescues removes the draft import of each folder whose notes another folder has already.
// folders is in the same order as a.Folders.
func (a *Audit) DropFinishedRescues(folders []*workspace.Loaded) {
	for i, health := range a.Folders {
		for j, remark := range health.Remarks {
			if remark.Draft == "" {
				continue
			}
			holder := slices.IndexFunc(folders, func(other *workspace.Loaded) bool {
				isDestination := remark.destination == "" || vfs.Resolve(remark.destination) == other.RealPath(".")
				return other != folders[i] && isDestination && hasAllNotesOf(other, folders[i])
			})
			if holder >= 0 {
				health.Remarks[j].Message += "; its notes are in " + folders[holder].Path + " already"
				health.Remarks[j].Draft = ""
			}
		}
	}
}

// hasAllNotesOf reports whether importing a source into a folder would bring no note.
func hasAllNotesOf(folder, source *workspace.Loaded) bool {
	for _, note := range source.Model.Notes {
		canBeImported := note.Err == nil && len(note.Secrets) == 0 && !note.Retired()
		// This quick test rules out most folders before the import is tried.
		if canBeImported && len(folder.Model.Find(note.Stem())) == 0 {
			return false
		}
	}
	result, err := folder.Linter.Apply(folder.Model, plan.Import{From: source.Model, Path: source.Path})
	return err == nil && len(result.Imported) == 0
}
