package main

import (
	"fmt"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
)

// checkAndFix returns the folder's findings: with --fix or --diff, those that
// are left, and those that were fixed.
func (k *check) checkAndFix(folder *workspace.Loaded) (left workspace.Outcome, fixed []lint.Finding, err error) {
	if k.fix || k.diff {
		// A broken baseline or an unknown revision must stop the run before it writes.
		if _, err := k.workspace.Sift(folder, nil); err != nil {
			return left, nil, err
		}
		repair, err := k.repair(folder)
		if err == nil {
			if k.fix && !k.diff {
				folder.Model = repair.Folder
			}
			left, err = k.workspace.Sift(folder, repair.Findings)
			return left, repair.Fixed, err
		}
		k.fail(fmt.Errorf("nothing in %s is changed: %w", folder.Path, err))
	}
	left, err = k.workspace.Check(folder)
	return left, nil, err
}

func (k *check) repair(folder *workspace.Loaded) (*lint.Repair, error) {
	repair, err := folder.Linter.Fix(folder.Model, k.unsafe)
	if err != nil || len(repair.Changes) == 0 {
		return repair, err
	}
	plan := folder.Plan(repair.Folder)
	if k.diff {
		k.patched = append(k.patched, plan)
		return repair, nil
	}
	if err := k.workspace.ApplyFixes(plan); err != nil {
		return nil, err
	}
	for _, change := range repair.Changes {
		if change.Created && folder.Git != "" {
			k.untracked = true
			k.say(fmt.Sprintf("wrote %s, which is not in the commit until you git add it", folder.Show(change.Path)))
		}
	}
	return repair, nil
}
