package workspace

import (
	"fmt"

	"mnemolint/cmd/mnemolint/internal/atomicfile"
	"mnemolint/lint/edit"
)

// Apply writes changes to a folder.
func (w *Workspace) Apply(folder *Loaded, changes []edit.Change) error {
	for _, change := range changes {
		err := atomicfile.Do(atomicfile.Write{Path: folder.RealPath(change.Path), Before: change.Before, After: change.After, Create: change.Created})
		if err != nil {
			return fmt.Errorf("%s: %w", folder.Show(change.Path), err)
		}
	}
	return nil
}
