package vfs

import (
	"fmt"
	"os"
	"strings"
)

// Tracked is the Opener of the files that git tracks or has staged, as they are on disk.
func (g *Git) Tracked(abs string) (Location, error) {
	return g.open(abs, "--tracked", func(repo repository) (*treeFS, error) {
		files, err := repo.stagedFiles()
		if err != nil {
			return nil, err
		}
		deleted, err := repo.records("ls-files", "--deleted", "-z")
		if err != nil {
			return nil, err
		}
		for _, name := range deleted {
			delete(files, name)
		}
		root, err := os.OpenRoot(repo.top)
		if err != nil {
			return nil, err
		}
		return newTree(files, workingTree{root}), nil
	})
}

// Staged is the Opener of the files as they would be committed.
func (g *Git) Staged(abs string) (Location, error) {
	return g.open(abs, "--staged", func(repo repository) (*treeFS, error) {
		files, err := repo.stagedFiles()
		if err != nil {
			return nil, err
		}
		// "git add -N" puts a file in the staging area, but not in the commit.
		announced, err := repo.records("diff-files", "--name-only", "--diff-filter=A", "-z")
		for _, name := range announced {
			delete(files, name)
		}
		return newTree(files, &objectStore{repo: repo}), err
	})
}

func (r repository) stagedFiles() (map[string]object, error) {
	records, err := r.records("ls-files", "--stage", "-z")
	files := make(map[string]object, len(records))
	for _, record := range records {
		details, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(details); len(fields) == 3 {
			files[name] = object{mode: fields[0], id: fields[1], unmerged: fields[2] != "0"}
		}
	}
	return files, err
}

// At returns the location of abs in a revision.
func (g *Git) At(revision, abs string) (Location, error) {
	return g.open(abs, "--new-from", func(repo repository) (*treeFS, error) {
		tree, err := repo.treeOf(revision)
		if err != nil {
			return nil, err
		}
		records, err := repo.records("ls-tree", "-r", "-z", "--full-tree", tree)
		files := make(map[string]object, len(records))
		for _, record := range records {
			details, name, _ := strings.Cut(record, "\t")
			if fields := strings.Fields(details); len(fields) == 3 {
				files[name] = object{mode: fields[0], id: fields[2]}
			}
		}
		return newTree(files, &objectStore{repo: repo}), err
	})
}

func (r repository) treeOf(revision string) (string, error) {
	tree, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	if err == nil {
		return strings.TrimSpace(tree), nil
	}
	shallow, err := r.run("rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(shallow) == "true" {
		return "", fmt.Errorf("revision %q is not in this shallow clone; fetch it (git fetch --unshallow, or fetch-depth: 0 in GitHub Actions)", revision)
	}
	// Before the first commit, all is new since HEAD.
	if _, err := r.run("symbolic-ref", "--quiet", "HEAD"); err == nil && revision == "HEAD" {
		tree, err := r.run("hash-object", "-t", "tree", "--stdin")
		return strings.TrimSpace(tree), err
	}
	return "", fmt.Errorf("git knows no revision %q", revision)
}

// Renames maps the path of each file that was renamed since a revision to the
// path that it had then. then is any location that At returned for it.
func Renames(then Location, revision string, staged bool) (map[string]string, error) {
	repo := repository{then.Root}
	tree, err := repo.treeOf(revision)
	if err != nil {
		return nil, err
	}
	args := []string{"diff-index", "--find-renames", "--diff-filter=R", "--name-status", "-z"}
	if staged {
		args = append(args, "--cached")
	}
	records, err := repo.records(append(args, tree, "--")...)
	renames := map[string]string{}
	for ; len(records) >= 3; records = records[3:] {
		renames[records[2]] = records[1]
	}
	return renames, err
}
