// Package git runs git to read staged and committed files, the history, and the ignore rules.
package git

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// Git opens and caches repositories and their views. Close it when done.
type Git struct {
	// Patience, if set, limits the total time spent waiting for git. After that, git is killed.
	Patience time.Duration
	deadline deadline

	lock         sync.Mutex
	repositories map[string]*Repository
}

// Repository returns the repository that holds abs, and the path within it.
func (g *Git) Repository(abs string) (*Repository, string, error) {
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.repositories == nil {
		_, err := exec.LookPath("git")
		if err != nil {
			return nil, "", errors.New("git is not installed, or not on PATH")
		}
		g.repositories = map[string]*Repository{}
	}
	abs = vfs.Resolve(abs)
	top := ""
	found, ok := vfs.Disk(abs).Repository()
	if ok {
		top = found.Abs()
	} else if os.Getenv("GIT_DIR") != "" {
		// GIT_DIR and GIT_WORK_TREE can make a working tree that has no .git.
		printed, err := new(Repository).run("rev-parse", "--show-toplevel")
		if err == nil {
			top = vfs.Resolve(filepath.FromSlash(strings.TrimRight(printed, "\r\n")))
		}
	}
	name, inside := vfs.Within(top, abs)
	if top == "" || !inside {
		return nil, "", fmt.Errorf("%s is not in a git repository", abs)
	}
	if g.repositories[top] == nil {
		g.deadline.patience = g.Patience
		g.repositories[top] = newRepository(top, &g.deadline)
	}
	return g.repositories[top], name, nil
}

func (g *Git) open(abs, viewName string, build func(*Repository) (*treeFS, error)) (vfs.Location, error) {
	repo, name, err := g.Repository(abs)
	if err == nil && repo.views[viewName] == nil {
		var tree *treeFS
		tree, err = build(repo)
		if err == nil {
			repo.views[viewName] = &vfs.View{FS: tree, Root: repo.top, Git: viewName}
		}
	}
	if err != nil {
		return vfs.Location{}, fmt.Errorf("%s: %w", viewName, err)
	}
	return vfs.Location{View: repo.views[viewName], Name: name}, nil
}

// Err returns the first git failure that could make a finding wrong. Callers must check it, or a
// git failure would look like an unreadable note.
func (g *Git) Err() error {
	for _, repo := range g.repositories {
		failure := repo.failure.Load()
		if failure != nil {
			return *failure
		}
	}
	return nil
}

// Close ends the git processes that are still running.
func (g *Git) Close() {
	for _, repo := range g.repositories {
		for _, running := range []*process{repo.blobs.process, repo.ignores, repo.log, repo.diffs, repo.versions} {
			// All needed output has been read, so git's exit status does not matter.
			_ = running.close()
		}
		for _, view := range repo.views {
			view.FS.(*treeFS).content.close()
		}
	}
}
