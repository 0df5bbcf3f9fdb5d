package workspace

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sync"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/history"
	"mnemolint/cmd/mnemolint/internal/vfs"
)

// witnessFor returns a folder's view of the git history, without starting git. Folders in one
// repository share the cached history.
func (w *Workspace) witnessFor(folder *Loaded) history.Witness {
	witness := history.Witness{Dir: vfs.Resolve(folder.Abs())}
	var once sync.Once
	witness.Silent = func(cause error) {
		if w.Verbose {
			once.Do(func() {
				w.Notice(fmt.Sprintf("path-gone and name-gone have no history to read for %s: %v", folder.Path, cause))
			})
		}
	}
	logOf := func(dir string) (*history.Log, error) {
		repo, _, err := w.Git.Repository(dir)
		if err == nil && w.logs[repo] == nil {
			w.logs[repo] = history.NewLog(repo, folder.Git != "")
		}
		return w.logs[repo], err
	}
	witness.Keeper, _ = logOf(witness.Dir)
	// If the folder is itself a repository, such as a submodule, its notes are about the enclosing repository.
	home := witness.Dir
	if _, _, err := w.Git.Repository(filepath.Dir(home)); err == nil {
		home = filepath.Dir(home)
	}
	var err error
	witness.Project, err = logOf(cmp.Or(folder.project, home))
	if err != nil {
		witness.Silent(err)
	}
	return witness
}

// projectOf returns the project that a folder was found from. If the user named Claude Code's own folder for the
// current project, it returns that project. Otherwise it returns "".
func (w *Workspace) projectOf(target Target) string {
	if target.Project != "" || target.Git != "" {
		return target.Project
	}
	if w.ownProjects == nil {
		w.ownProjects = map[string]string{}
		project := claude.CurrentProject(w.Dir)
		own, _ := project.OwnFolders()
		for _, dir := range own {
			w.ownProjects[vfs.Resolve(dir)] = project.Root
		}
	}
	return w.ownProjects[vfs.Resolve(target.Abs())]
}
