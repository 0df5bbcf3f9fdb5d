package vfs

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// Git opens git repositories and their views, each once. Close it when done.
type Git struct {
	lock         sync.Mutex
	repositories map[string]*Repository
}

// Repository returns the repository that holds abs, and the path within it.
func (g *Git) Repository(abs string) (*Repository, string, error) {
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.repositories == nil {
		if _, err := exec.LookPath("git"); err != nil {
			return nil, "", errors.New("git is not installed, or not on PATH")
		}
		g.repositories = map[string]*Repository{}
	}
	abs = Resolve(abs)
	top := ""
	if found, ok := Disk(abs).Repository(); ok {
		top = found.Abs()
	} else if os.Getenv("GIT_DIR") != "" {
		// GIT_DIR and GIT_WORK_TREE can make a working tree that has no .git.
		if printed, err := new(Repository).run("rev-parse", "--show-toplevel"); err == nil {
			top = Resolve(filepath.FromSlash(strings.TrimRight(printed, "\r\n")))
		}
	}
	name, inside := Within(top, abs)
	if top == "" || !inside {
		return nil, "", fmt.Errorf("%s is not in a git repository", abs)
	}
	if g.repositories[top] == nil {
		g.repositories[top] = newRepository(top)
	}
	return g.repositories[top], name, nil
}

func (g *Git) open(abs, viewName string, build func(*Repository) (*treeFS, error)) (Location, error) {
	repo, name, err := g.Repository(abs)
	if err == nil && repo.views[viewName] == nil {
		var tree *treeFS
		if tree, err = build(repo); err == nil {
			repo.views[viewName] = &View{FS: tree, Root: repo.top, Git: viewName}
		}
	}
	if err != nil {
		return Location{}, fmt.Errorf("%s: %w", viewName, err)
	}
	return Location{repo.views[viewName], name}, nil
}

// Err returns the first failure of git to give a file that it lists. Such a file must not pass for an unreadable note.
func (g *Git) Err() error {
	for _, repo := range g.repositories {
		if repo.blobs.failure != nil {
			return repo.blobs.failure
		}
	}
	return nil
}

// Close ends the git processes that are still running.
func (g *Git) Close() {
	for _, repo := range g.repositories {
		repo.blobs.process.close()
		repo.ignores.close()
		repo.log.close()
		repo.diffs.close()
		for _, view := range repo.views {
			view.FS.(*treeFS).content.close()
		}
	}
}
