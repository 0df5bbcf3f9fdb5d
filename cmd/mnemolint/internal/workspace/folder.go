package workspace

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/history"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// Loaded is a loaded folder with everything needed to check it. It is immutable: With and Changed return copies.
type Loaded struct {
	Target
	// Path is the folder's path as it is printed.
	Path   string
	Config Config
	Model  *memory.Folder
	Linter lint.Linter
	// Witness answers questions about the git history of the folder and its project.
	Witness history.Witness

	// namedConfig is the value of --config, which suggested commands must repeat.
	namedConfig string
	// project is the root of the folder's project, if the folder is stored outside it.
	project string
	// renamed gives the present path of each file that was renamed since the workspace's Revision.
	renamed map[string]string
	// merged is the folder in the commit that is being merged, if a merge is being concluded.
	merged *memory.Folder
}

// Load reads a folder and its config. If the folder itself cannot be read, both the folder and the error are set.
// After any other error the folder is nil.
func (w *Workspace) Load(target Target) (*Loaded, error) {
	folders, errs := w.LoadAll([]Target{target})
	return folders[0], errs[0]
}

// LoadAll is Load for several folders, whose files it reads at the same time.
func (w *Workspace) LoadAll(targets []Target) ([]*Loaded, []error) {
	folders := make([]*Loaded, len(targets))
	errs := make([]error, len(targets))
	for i, target := range targets {
		folders[i], errs[i] = w.prepare(target)
	}
	errs = inParallel(len(folders), func(i int) (err error) {
		if errs[i] != nil {
			return errs[i]
		}
		folders[i].Model, err = folders[i].loadAt(targets[i].Location)
		return err
	})
	for i, folder := range folders {
		errs[i] = cmp.Or(w.Git.Err(), errs[i])
		if errs[i] != nil {
			continue
		}
		w.models[folder.Abs()] = folder.Model
		errs[i] = w.loadOldStates(folder)
		if errs[i] != nil {
			folders[i] = nil
		}
	}
	return folders, errs
}

// prepare returns a folder with its config and its linter, but without its files.
func (w *Workspace) prepare(target Target) (*Loaded, error) {
	config, err := w.configFor(target)
	if err != nil {
		return nil, err
	}
	folder := &Loaded{
		Target: target, Path: w.Display(target.Abs()), Config: config, namedConfig: w.ConfigFile,
		project: w.projectOf(target),
	}
	folder.Witness = w.witnessFor(folder)
	repo := w.repositoryOf(folder)
	folder.Linter = lint.Linter{
		Rules: w.Rules, Config: config.Config, Select: w.Select, Ignore: w.Ignore,
		Brief: w.Brief, MessagesOnly: w.MessagesOnly, Thorough: w.Thorough,
		Writable: folder.Writable, Repository: repo, Doubt: repo.doubt, InProject: repo.inProject,
		Tracked: func(file string) bool {
			_, inGit := folder.InRepository()
			return inGit && !repo.Ignores(file)
		},
		Written: func(file *memory.File) time.Time {
			when, _ := folder.Witness.LastChange(file)
			return when
		},
	}
	w.noticeInterrupted(folder)
	return folder, nil
}

// loadOldStates loads what --new-from compares a folder with.
func (w *Workspace) loadOldStates(folder *Loaded) (err error) {
	folder.Linter.Earlier, folder.renamed, err = w.loadEarlier(folder)
	if err != nil {
		return err
	}
	folder.merged, err = w.loadMerged(folder)
	return err
}

// With returns the folder with another linter.
func (f Loaded) With(linter lint.Linter) *Loaded {
	f.Linter = linter
	return &f
}

// Changed returns the folder in another state.
func (f Loaded) Changed(model *memory.Folder) *Loaded {
	f.Model = model
	return &f
}

// Only returns a copy of the folder that runs only the rules for which keep returns true. Unlike
// Select, it never enables a rule.
func (f Loaded) Only(keep func(lint.Rule) bool) *Loaded {
	for _, rule := range slices.DeleteFunc(f.Linter.Active(), keep) {
		f.Linter.Ignore = append(slices.Clip(f.Linter.Ignore), rule.Name)
	}
	return &f
}

// Rule returns the rule that made a finding.
func (f *Loaded) Rule(finding *lint.Finding) lint.Rule {
	return f.Linter.Rules[slices.IndexFunc(f.Linter.Rules, func(rule lint.Rule) bool {
		return rule.Name == finding.Rule
	})]
}

func (w *Workspace) noticeInterrupted(folder *Loaded) {
	command, interrupted := w.Journal(folder.Target).Interrupted()
	if interrupted {
		w.Notice(fmt.Sprintf("%q was interrupted, so %s may be half changed. No text is lost; to put it back: "+
			"mnemolint undo %s",
			command, folder.Path, escape.ShellWord(folder.Path)))
	}
}

// loadAt reads the folder as it is at another location, such as an old revision.
func (f *Loaded) loadAt(location vfs.Location) (*memory.Folder, error) {
	options := memory.Options{Exclude: f.Config.Excludes}
	project, inView := vfs.Within(location.Root, f.Project)
	if f.Project != "" && inView {
		options.Repository = project
	} else if top, found := location.Repository(); found {
		options.Repository = top.Name
	} else if top, found := location.Physical().Repository(); found && top.Root == location.Root {
		options.Repository = top.Name
	}
	if location.Git == "" && !location.Exists() {
		// A folder that does not exist is loaded as an empty one.
		return memory.Load(embed.FS{}, ".", memory.Options{Exclude: options.Exclude})
	}
	model, err := memory.Load(location.FS, location.Name, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return model, nil
}

// Show returns the printed path of a file, given its path in the folder.
func (f *Loaded) Show(file string) string { return path.Join(f.Path, file) }

// InRepository returns the folder's path from the top of its repository, if it is in one.
func (f *Loaded) InRepository() (string, bool) {
	for _, location := range []vfs.Location{f.Physical(), f.Location} {
		top, found := location.Repository()
		if found {
			return vfs.Within(top.Abs(), location.Abs())
		}
	}
	return "", false
}

// RealPath returns the file on disk that a write to a path in the folder must replace.
func (f *Loaded) RealPath(file string) string { return vfs.Resolve(f.Join(file).Abs()) }

// Writable returns an error for a file that must not be edited: one outside the folder, or one
// that the git view does not include.
func (f *Loaded) Writable(file string) error {
	info, err := os.Lstat(f.Join(file).Abs())
	switch {
	case err != nil:
		return nil
	case info.IsDir():
		return errors.New(file + " is a directory")
	case f.Git != "" && !f.Join(file).Exists():
		return errors.New(file + " exists, but git does not track it")
	case info.Mode().IsRegular() && store.HasOtherNames(info):
		return errors.New(file + " has a hard link, which would keep the old text")
	case info.Mode()&os.ModeSymlink == 0:
		return nil
	}
	target, inside := vfs.Within(vfs.Resolve(f.Abs()), f.RealPath(file))
	if !inside {
		return errors.New(file + " is a link to a file outside the folder")
	}
	// The link's target is also loaded under its own name, so editing through the link could edit one file twice.
	name := filepath.Base(target)
	if (memory.IsNoteName(name) || name == memory.IndexName) && !strings.Contains("/"+target, "/.") {
		return errors.New(file + " is a link to " + target)
	}
	return nil
}

// ProjectRoot returns the best guess at the root of the project that the notes are about.
func (f *Loaded) ProjectRoot() string {
	if f.project != "" {
		return f.project
	}
	for dir := range vfs.Disk(f.Abs()).Upward() {
		if claude.IsDotDirectory(dir.Abs()) {
			return dir.Parent().Abs()
		}
		if dir.IsRepository() {
			return dir.Abs()
		}
	}
	return filepath.Dir(f.Abs())
}
