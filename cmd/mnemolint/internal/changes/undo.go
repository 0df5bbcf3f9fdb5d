package changes

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
)

// LastChanged returns the most recently changed of the folders that paths select.
func LastChanged(w *workspace.Workspace, paths []string) (workspace.Target, error) {
	targets, err := w.FindStored(paths)
	// After a change, the directory may no longer look like a memory folder, so the named path is tried as it is.
	named := workspace.Target{Location: vfs.Disk(w.Abs(strings.Join(paths, "")))}
	if !w.Journal(named).LastChange().IsZero() {
		targets = append(targets, named)
		err = nil
	}
	if err != nil {
		return workspace.Target{}, err
	}
	return slices.MaxFunc(targets, func(a, b workspace.Target) int {
		return w.Journal(a).LastChange().Compare(w.Journal(b).LastChange())
	}), nil
}

// Undo takes back a folder's last changes. It restores earlier content, so it skips the gate, and
// reports the findings that come back.
func Undo(w *workspace.Workspace, target workspace.Target, options store.UndoOptions) (*Pending, error) {
	// A broken config must not block an undo. Only --diff needs the loaded folder, to find its secrets.
	before, err := w.Load(target)
	if err != nil && options.Dry {
		return nil, err
	}
	shown := w.Display(target.Abs())
	options.WouldPublish = w.WouldPublish
	undone, undoErr := w.Journal(target).Undo(options)
	if errors.Is(undoErr, store.ErrNothingToUndo) {
		return nil, fmt.Errorf("%w in %s", undoErr, shown)
	}
	if undoErr != nil {
		return nil, explain(w, undoErr)
	}
	// A private conflict copy is no part of the folder, so it has no place in a patch.
	isPrivateCopy := func(write store.Write) bool {
		_, inFolder := vfs.Within(vfs.Resolve(target.Abs()), write.Path)
		return !inFolder && slices.Contains(undone.ConflictCopies, write.Path)
	}
	p := &Pending{Folder: before, Writes: slices.DeleteFunc(undone.Writes, isPrivateCopy)}
	for _, command := range undone.PassedOver {
		p.Account = append(p.Account, fmt.Sprintf("Passed over %q, which has been taken back already.", command))
	}
	for _, command := range undone.Commands {
		p.Account = append(p.Account, fmt.Sprintf("Undid %q in %s.", command, shown))
	}
	for _, file := range undone.ConflictCopies {
		p.Account = append(p.Account, "The newer text is in "+w.Display(file)+".")
	}
	if err == nil {
		p.After = before.Model.Changed(inFolder(before, undone.Writes))
		p.Account = append(p.Account, FindingsThatReturn(before, p.After)...)
	}
	return p, nil
}

func inFolder(folder *workspace.Loaded, writes []store.Write) (written map[string]string, removed []string) {
	written = map[string]string{}
	for _, write := range writes {
		name, inside := folder.Inner(write.Path)
		if inside && write.Delete {
			removed = append(removed, name)
		} else if inside && strings.EqualFold(path.Ext(name), ".md") {
			written[name] = write.After
		}
	}
	return written, removed
}

// FindingsThatReturn returns one line that counts, by rule, the findings that after has and the folder does not. It
// returns nil if there are none.
func FindingsThatReturn(folder *workspace.Loaded, after *memory.Folder) []string {
	linter := folder.Linter
	gained := map[string]int{}
	linter.Brief = true
	for _, finding := range linter.Check(after) {
		gained[finding.Rule]++
	}
	for _, finding := range linter.Check(folder.Model) {
		gained[finding.Rule]--
	}
	var counts []string
	for _, rule := range slices.Sorted(maps.Keys(gained)) {
		if gained[rule] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", gained[rule], rule))
		}
	}
	if counts == nil {
		return nil
	}
	return []string{"Findings that are back: " + strings.Join(counts, ", ") + "."}
}
