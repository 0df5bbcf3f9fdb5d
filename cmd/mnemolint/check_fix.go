package main

import (
	"fmt"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// applyFixes returns the folder as --fix leaves it, or as --diff would, and the findings that were fixed.
func (k *check) applyFixes(folder *workspace.Loaded) (*workspace.Loaded, []lint.Finding, error) {
	if !k.fix && !k.diff {
		return folder, nil, nil
	}
	// A broken baseline must stop the run before it writes.
	if _, err := k.workspace.Sift(folder, nil); err != nil {
		return nil, nil, err
	}
	change, err := changes.Prepare(k.workspace, folder, plan.Fix{Unsafe: k.unsafe})
	if err == nil && !k.diff {
		err = change.WriteFixes()
	}
	if err != nil {
		k.fail(fmt.Errorf("nothing in %s is changed: %w", folder.Path, err))
		return folder, nil, nil
	}
	if k.diff && len(change.Writes) > 0 {
		k.patched = append(k.patched, change)
	} else if folder.Git != "" && folder.Model.Index.Missing && !change.After.Index.Missing {
		k.untracked = true
		k.say(fmt.Sprintf("wrote %s, which is not in the commit until you git add it", folder.Show(memory.IndexName)))
	}
	return folder.Changed(change.After), change.Fixed, nil
}
