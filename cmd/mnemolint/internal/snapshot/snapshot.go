// Package snapshot copies a folder before any tool edits it, and works out the writes that put it back.
package snapshot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
)

// Take stores a snapshot of a folder, in place of any earlier one.
// It returns the paths of the notes that a restore will leave alone.
func Take(w *workspace.Workspace, folder *workspace.Loaded) (protected []string, err error) {
	files := map[string]store.CopiedFile{}
	for _, file := range folder.Model.Targets() {
		copied, err := readFile(folder, file.Path)
		if err != nil {
			// The text of a linked note is still kept, for review to compare.
			copied = store.CopiedFile{Content: file.Source(), Protected: true}
			protected = append(protected, file.Path)
		}
		files[file.Path] = copied
	}
	for _, dir := range foreignDirectories(folder) {
		files[dir] = store.CopiedFile{Protected: true}
	}
	err = w.Journal(folder.Target).SaveSnapshot(files)
	failure, unwritable := errors.AsType[*store.StateError](err)
	if !unwritable {
		return protected, err
	}
	stateDir := filepath.Dir(w.Journal(folder.Target).SnapshotDir())
	return nil, fmt.Errorf("no snapshot of %s was taken, so edits could not be taken back: %w. "+
		"Allow writes to %s: in Claude Code's sandbox, add that path to sandbox.filesystem.allowWrite in the "+
		"settings. "+
		"Or set XDG_STATE_HOME to a writable directory", folder.Path, failure.Cause, stateDir)
}

// Open reads a folder's snapshot. Its errors say what to do next.
func Open(w *workspace.Workspace, folder *workspace.Loaded) (store.Snapshot, error) {
	snapshot, err := w.Journal(folder.Target).Snapshot()
	shown := escape.ShellWord(folder.Path)
	switch {
	case errors.Is(err, store.ErrNoSnapshot):
		return snapshot, fmt.Errorf("%w of %s; take one with: mnemolint snapshot %s", err, folder.Path, shown)
	case errors.Is(err, store.ErrDamaged):
		return snapshot, fmt.Errorf("%w. Nothing is changed. To take a new one: mnemolint snapshot --replace %s",
			err, shown)
	}
	return snapshot, err
}

// When formats the time of a snapshot for a message.
func When(snapshot store.Snapshot) string { return snapshot.Taken.Format("2006-01-02 15:04") }

// maxFileSize is far above the size of a note that can be parsed, so that even an oversized note can be put back.
const maxFileSize = 16 << 20

// readFile returns a file's bytes in whatever encoding. It fails for a link, which a restore must not follow.
func readFile(folder *workspace.Loaded, name string) (store.CopiedFile, error) {
	abs := folder.Join(name).Abs()
	info, err := os.Lstat(abs)
	if err != nil {
		return store.CopiedFile{}, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return store.CopiedFile{}, errors.New("it is a link, a directory or too large")
	}
	content, err := os.ReadFile(abs)
	return store.CopiedFile{Content: string(content), Mode: info.Mode().Perm(), Modified: info.ModTime()}, err
}

// foreignDirectories returns the directories inside a folder that are not part of it: links, and other folders.
func foreignDirectories(folder *workspace.Loaded) []string {
	var dirs []string
	// A directory that cannot be read is among the folder's files already, so errors are ignored here.
	_ = fs.WalkDir(os.DirFS(folder.RealPath(".")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || entry.Type().IsRegular() || !folder.Join(name).IsDirectory() {
			return nil
		}
		if !entry.IsDir() {
			dirs = append(dirs, name)
			return nil
		}
		if isHidden(name) {
			return fs.SkipDir
		}
		if folder.Join(name).Join(memory.IndexName).Exists() {
			dirs = append(dirs, name)
			return fs.SkipDir
		}
		return nil
	})
	return dirs
}

func isHidden(name string) bool {
	return strings.Contains("/"+name, "/.") || strings.Contains("/"+name+"/", "/node_modules/")
}
