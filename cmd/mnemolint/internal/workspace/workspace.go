// Package workspace finds the folders that the user's paths select, and loads each with its config.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/git"
	"mnemolint/cmd/mnemolint/internal/history"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules"
)

// Workspace holds the settings and caches that the folders of one run share.
type Workspace struct {
	// Dir is the working directory, with symbolic links resolved.
	Dir   string
	Rules []lint.Rule
	// Open selects where files are read from: the disk by default, or one of git's views.
	Open vfs.Opener
	// ConfigFile, if set, is used in place of the nearest config.
	ConfigFile string
	// Baseline, if set, is used in place of the config's. NoBaseline applies none.
	Baseline   string
	NoBaseline bool
	// These are given to each folder's linter, whose fields of the same names say what they do.
	Select, Ignore                []string
	Brief, MessagesOnly, Thorough bool
	// Revision, if set, hides the findings that a folder already had at that revision.
	Revision string
	// Git holds the views of git that were opened.
	Git git.Git
	// Notice is called with each message for the user that is not a finding.
	Notice func(message string)
	// Verbose adds notices about checks that had to be skipped.
	Verbose bool

	journals map[string]*store.Journal
	configs  map[string]*Config
	// models holds the most recently loaded state of each folder, by its absolute path.
	models map[string]*memory.Folder
	logs   map[*git.Repository]*history.Log
	// ownProjects maps the real path of each folder that Claude Code may keep for the current project to that project.
	ownProjects map[string]string
}

// New returns a workspace on the disk, at dir or else at the process's working directory.
func New(dir string, notice func(string)) (*Workspace, error) {
	if dir == "" {
		var err error
		dir, err = os.Getwd()
		if err != nil {
			return nil, fmt.Errorf("cannot tell the working directory: %w", err)
		}
	}
	return &Workspace{
		Dir: vfs.Resolve(dir), Rules: rules.All(), Open: vfs.OnDisk, Notice: notice,
		models:   map[string]*memory.Folder{},
		journals: map[string]*store.Journal{}, configs: map[string]*Config{}, logs: map[*git.Repository]*history.Log{},
	}, nil
}

// Close stops the git processes and releases the locks.
func (w *Workspace) Close() {
	w.Unlock()
	w.Git.Close()
}

// Unlock releases the locks of all folders.
func (w *Workspace) Unlock() {
	for _, journal := range w.journals {
		journal.Unlock()
	}
}

// Journal returns the journal of a folder's changes, which also holds its lock.
func (w *Workspace) Journal(target Target) *store.Journal {
	dir := vfs.Resolve(target.Abs())
	if w.journals[dir] == nil {
		journal := store.JournalOf(xdg.StateHome, dir)
		journal.OnWait = func() { w.Notice("waiting for another mnemolint command to finish in " + w.Display(dir)) }
		w.journals[dir] = journal
	}
	return w.journals[dir]
}

// LockFolders waits for the locks of some folders, and holds them until Close or Unlock. Call it before loading them.
// It takes the locks in a fixed order, so that two commands cannot deadlock.
func (w *Workspace) LockFolders(targets ...Target) {
	byRealPath := func(a, b Target) int { return strings.Compare(vfs.Resolve(a.Abs()), vfs.Resolve(b.Abs())) }
	for _, target := range slices.SortedFunc(slices.Values(targets), byRealPath) {
		// If the lock cannot be taken, the journal cannot be written either, and the write reports that.
		_ = w.Journal(target).Lock()
	}
}

// Abs returns the absolute form of a path that the user gave.
func (w *Workspace) Abs(name string) string {
	name = claude.ExpandHome(name)
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	// On Windows, \notes and D:notes are relative, but not to the working directory.
	if name != "" && (os.IsPathSeparator(name[0]) || filepath.VolumeName(name) != "") {
		abs, err := filepath.Abs(name)
		if err == nil {
			return abs
		}
	}
	return filepath.Join(w.Dir, name)
}

// Display returns a path with forward slashes, relative to the working directory if it lies beneath it.
func (w *Workspace) Display(abs string) string {
	if relative, beneath := vfs.Within(w.Dir, abs); beneath {
		return relative
	}
	relative, beneath := vfs.Within(w.Dir, vfs.Resolve(abs))
	if beneath {
		return relative
	}
	return filepath.ToSlash(abs)
}

// ReadFile reads a config or baseline through the current view. A file named on the command line
// may also be outside the view.
func (w *Workspace) ReadFile(abs string, named bool) ([]byte, error) {
	location, err := w.Open(abs)
	if named && (err != nil || !location.Exists()) {
		location = vfs.Disk(abs)
		err = nil
	}
	if err != nil {
		return nil, err
	}
	content, err := fs.ReadFile(location.FS, location.Name)
	if err != nil {
		return nil, w.Explain(location, err)
	}
	return content, nil
}

// Explain returns a readable error for a location that could not be opened.
func (w *Workspace) Explain(location vfs.Location, err error) error {
	name := w.Display(location.Abs())
	pathErr, ok := errors.AsType[*fs.PathError](err)
	if ok {
		err = pathErr.Err
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", name, err)
	}
	if location.Git != "" && vfs.Disk(location.Abs()).Exists() {
		return fmt.Errorf("%s is not known to git, so %s does not see it; git add it", name, location.Git)
	}
	nearest, found := nearestPath(location)
	if found {
		return fmt.Errorf("%s: %w; did you mean %s?", name, fs.ErrNotExist, w.Display(nearest.Abs()))
	}
	return fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

// nearestPath corrects typos in a path, by matching each element against the names in its directory.
func nearestPath(location vfs.Location) (vfs.Location, bool) {
	if location.Name == "." || location.Exists() {
		return location, true
	}
	dir, found := nearestPath(location.Parent())
	if !found {
		return location, false
	}
	entries, _ := fs.ReadDir(dir.FS, dir.Name)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	nearest, near := lint.Nearest(filepath.Base(location.Abs()), names)
	return dir.Join(nearest), near && dir.Join(nearest).Exists()
}

// WithoutSecrets masks, in an error's message, the secrets of every loaded folder. The message may quote user input
// that contains one of them.
func (w *Workspace) WithoutSecrets(err error) error {
	if err == nil {
		return nil
	}
	masked := display.SecretsOf(slices.Collect(maps.Values(w.models))...).Mask(err.Error())
	if masked == err.Error() {
		return err
	}
	return errors.New(masked)
}
