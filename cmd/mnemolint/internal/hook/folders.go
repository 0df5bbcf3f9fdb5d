package hook

import (
	"path/filepath"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/discover"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
)

// foldersOfProject returns the current project's folders. It does not search subdirectories,
// since a session may start in a home directory.
func foldersOfProject(w *workspace.Workspace) ([]workspace.Target, error) {
	targets, configured, err := w.Configured()
	if err == nil && !configured {
		targets, _ = w.Own()
		shared := vfs.Disk(claude.CurrentProject(w.Dir).SharedFolder())
		if discover.HasMemory(shared) {
			targets = append(targets, workspace.Target{Location: shared})
		}
	}
	return w.Distinct(targets), err
}

func eachFolder(w *workspace.Workspace, targets []workspace.Target, visit func(*workspace.Loaded) error) error {
	for _, target := range targets {
		folder, err := w.Load(target)
		if err == nil {
			err = visit(folder)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// loadAround loads the folder that holds a file, with a linter that checks only that file. The
// file is nil if it is in no folder.
func loadAround(w *workspace.Workspace, path string) (*workspace.Loaded, *memory.File, error) {
	target, found := folderOf(w, w.Abs(path))
	if !found {
		return nil, nil, nil
	}
	folder, err := w.Load(target)
	if err != nil {
		return nil, nil, err
	}
	name, _ := vfs.Within(target.Abs(), w.Abs(path))
	file := folder.Model.At(name)
	if file == nil {
		return nil, nil, nil
	}
	linter := folder.Linter
	linter.Only = file.Path
	return folder.With(linter), file, nil
}

// folderOf returns the folder that holds a file. It looks only at the file's parent directories,
// and at the folders named in settings.
func folderOf(w *workspace.Workspace, file string) (workspace.Target, bool) {
	dir := vfs.Disk(filepath.Dir(file))
	around, found := discover.Around(dir)
	// A folder named in settings counts even if it has no notes yet. A broken config is reported
	// later, when the folder is loaded.
	own, _ := w.Own()
	configured, _ := w.ConfiguredAround(dir)
	for _, target := range append(own, configured...) {
		_, inside := vfs.Within(target.Abs(), file)
		if inside && (!found || len(target.Name) >= len(around.Name)) {
			return target, true
		}
	}
	return workspace.Target{Location: around}, found
}
