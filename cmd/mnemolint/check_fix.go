package main

import (
	"fmt"
	"slices"

	"mnemolint/cmd/mnemolint/internal/disk"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
)

// findAndFix returns the folder's findings: with --fix or --diff, those that
// are left, and those that were fixed.
func (k *check) findAndFix(folder *workspace.Folder) (left, fixed []lint.Finding) {
	if !k.fix && !k.diff {
		return folder.Linter.Check(folder.Model), nil
	}
	repair, err := folder.Linter.Fix(folder.Model, k.unsafe)
	if err != nil {
		k.fail(fmt.Errorf("nothing in %s is changed: %w", folder.Path, err))
		return folder.Linter.Check(folder.Model), nil
	}
	if k.diff {
		if len(repair.Changes) > 0 {
			k.patched = append(k.patched, folderChanges{folder, repair.Changes})
		}
		return repair.Findings, repair.Fixed
	}

	written := k.write(folder, repair.Changes)
	if len(written) == len(repair.Changes) {
		folder.Model = repair.Folder
		return repair.Findings, repair.Fixed
	}
	folder.Model = folder.Model.With(written)
	return folder.Linter.Check(folder.Model), slices.DeleteFunc(repair.Fixed, func(finding lint.Finding) bool {
		_, done := written[finding.Fix.File.Path]
		return !done
	})
}

// write makes each change that it can, and returns the new content by path.
func (k *check) write(folder *workspace.Folder, changes []lint.Change) map[string]string {
	written := map[string]string{}
	for _, change := range changes {
		err := disk.Do(disk.Write{Path: folder.RealPath(change.Path), Before: change.Before, After: change.After, Create: change.Created})
		if err != nil {
			k.fail(fmt.Errorf("%s is left as it is: %w", folder.Show(change.Path), err))
			continue
		}
		written[change.Path] = change.After
	}
	return written
}
