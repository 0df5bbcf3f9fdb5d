package vfs

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// repository runs git at the top of a working tree.
type repository struct{ top string }

// locate returns the repository that holds abs, and the path within it.
func locate(abs string) (repository, string, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return repository{}, "", errors.New("git is not installed, or not on PATH")
	}
	abs = Resolve(abs)
	var repo repository
	if top, found := Disk(abs).Repository(); found {
		repo.top = top.Abs()
	} else if top, err := repo.run("rev-parse", "--show-toplevel"); err == nil {
		// GIT_DIR and GIT_WORK_TREE can make a working tree that has no .git.
		repo.top = Resolve(filepath.FromSlash(strings.TrimRight(top, "\r\n")))
	}
	name, inside := Within(repo.top, abs)
	if repo.top == "" || !inside {
		return repository{}, "", fmt.Errorf("%s is not in a git repository", abs)
	}
	return repo, name, nil
}

func (r repository) command(args ...string) *exec.Cmd {
	command := exec.Command("git", args...)
	command.Dir = r.top
	// A partial clone must not go to the network, and a check must not take the index's lock.
	command.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0")
	return command
}

func (r repository) run(args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	command := r.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		if cause, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n"); cause != "" {
			err = errors.New(cause)
		}
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return stdout.String(), nil
}

// records runs a command that was given -z, and splits what it prints.
func (r repository) records(args ...string) ([]string, error) {
	output, err := r.run(args...)
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 }), err
}

// Git opens views of git repositories, each once. Close it when done.
type Git struct {
	views   map[viewKey]*View
	closers []func()
}

type viewKey struct{ top, name string }

func (g *Git) open(abs, viewName string, build func(repository) (*treeFS, error)) (Location, error) {
	repo, name, err := locate(abs)
	if err != nil {
		return Location{}, fmt.Errorf("%s: %w", viewName, err)
	}
	key := viewKey{repo.top, viewName}
	if g.views[key] == nil {
		tree, err := build(repo)
		if err != nil {
			return Location{}, fmt.Errorf("%s: %w", viewName, err)
		}
		if g.views == nil {
			g.views = map[viewKey]*View{}
		}
		g.views[key] = &View{FS: tree, Root: repo.top, Git: viewName}
		g.closers = append(g.closers, tree.content.close)
	}
	return Location{g.views[key], name}, nil
}

// Close ends the git processes that the views started.
func (g *Git) Close() {
	for _, closeView := range g.closers {
		closeView()
	}
}
