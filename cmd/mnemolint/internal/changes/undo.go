package changes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// Undo takes back the last change of whichever of the folders was changed last. With dry it only says what that takes.
func Undo(w *workspace.Workspace, paths []string, dry bool) (*Pending, error) {
	targets, err := w.Find(paths)
	// A change may have left the directory with nothing that marks it as a folder.
	if named := (workspace.Target{Location: vfs.Disk(w.Abs(strings.Join(paths, "")))}); !named.Journal().LastChange().IsZero() {
		targets, err = append(targets, named), nil
	}
	if err != nil {
		return nil, err
	}
	target := slices.MaxFunc(targets, func(a, b workspace.Target) int { return a.Journal().LastChange().Compare(b.Journal().LastChange()) })
	command, writes, err := target.Journal().Undo(dry)
	if errors.Is(err, store.ErrNothingToUndo) {
		return nil, fmt.Errorf("%w in %s", err, w.Display(target.Abs()))
	} else if err != nil {
		return nil, explain(w, err)
	}
	undone := &Pending{Writes: writes, Account: []string{fmt.Sprintf("Undid %q in %s.", command, w.Display(target.Abs()))}}
	if !dry {
		return undone, nil
	}
	// A patch needs both states of the folder, to know their secrets.
	if undone.Folder, err = w.Load(target); err != nil {
		return nil, err
	}
	restored := map[string]string{}
	for i, write := range writes {
		restored[fmt.Sprintf("restored-%d.md", i)] = write.After
	}
	undone.After = undone.Folder.Model.Changed(restored, nil)
	return undone, nil
}
