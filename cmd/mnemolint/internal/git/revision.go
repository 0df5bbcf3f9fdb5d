package git

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// At returns the location of abs in the merge base of a revision and HEAD.
func (g *Git) At(revision, abs string) (vfs.Location, error) {
	return g.open(abs, "--new-from", func(repo *Repository) (*treeFS, error) {
		base, err := g.baseOf(repo, revision)
		if err != nil {
			return nil, err
		}
		repo.base = base
		return repo.treeOf(base)
	})
}

// AtMergeHead returns the location of abs in the commit that is being merged, if a merge is being concluded.
func (g *Git) AtMergeHead(abs string) (location vfs.Location, found bool, err error) {
	repo, _, err := g.Repository(abs)
	if err != nil {
		return vfs.Location{}, false, err
	}
	commit := repo.mergeHead()
	if commit == "" {
		return vfs.Location{}, false, nil
	}
	location, err = g.open(abs, "MERGE_HEAD", func(repo *Repository) (*treeFS, error) { return repo.treeOf(commit) })
	return location, err == nil, err
}

func (r *Repository) findMergeHead() string {
	revision := "MERGE_HEAD"
	// The pre-merge-commit hook runs before MERGE_HEAD is written, but git sets a variable GITHEAD_<commit> for it.
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		commit, isMerged := strings.CutPrefix(name, "GITHEAD_")
		if isMerged {
			revision = commit
		}
	}
	commit, _ := r.verify(revision + "^{commit}")
	return commit
}

// treeOf returns the files of a commit or a tree.
func (r *Repository) treeOf(revision string) (*treeFS, error) {
	records, err := r.records("ls-tree", "-r", "-z", "--full-tree", revision)
	if err != nil {
		return nil, err
	}
	files := make(map[string]object, len(records))
	for _, record := range records {
		details, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(details)
		if len(fields) == 3 {
			files[name] = object{mode: fields[0], id: fields[2]}
		}
	}
	return r.stored(files)
}

// baseOf returns the commit to compare with. In a submodule, the revision is looked up in the outer repository. HEAD is
// the exception, so that findings committed in the submodule do not block a commit outside it.
func (g *Git) baseOf(repo *Repository, revision string) (string, error) {
	outer, name, err := g.Repository(filepath.Dir(repo.top))
	if err == nil && repo.foreign && !outer.foreign && revision != "HEAD" {
		if base, err := outer.mergeBase(revision); err == nil {
			if commit, err := outer.verify(base + ":" + path.Join(name, filepath.Base(repo.top))); err == nil {
				revision = commit
			}
		}
	}
	return repo.mergeBase(revision)
}

func (r *Repository) verify(revision string) (string, error) {
	id, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	return strings.TrimSpace(id), err
}

// mergeBase returns the commit or tree to compare with. It uses the merge base, so that later
// changes on the other branch do not count.
func (r *Repository) mergeBase(revision string) (string, error) {
	if base, err := r.run("merge-base", "--end-of-options", revision, "HEAD"); err == nil {
		return strings.TrimSpace(base), nil
	}
	shallow, err := r.isShallow()
	if err != nil {
		return "", err
	}
	if shallow {
		return "",
			fmt.Errorf("revision %q, or the commit where this work forked from it, is not in this shallow clone; "+
				"fetch it (git fetch --unshallow, or fetch-depth: 0 in GitHub Actions)", revision)
	}
	if tree, err := r.verify(revision + "^{tree}"); err == nil {
		return tree, nil
	}
	// Before the first commit, compare with the empty tree.
	if _, err := r.run("symbolic-ref", "--quiet", "HEAD"); err == nil && revision == "HEAD" {
		tree, err := r.run("hash-object", "-t", "tree", "--stdin")
		return strings.TrimSpace(tree), err
	}
	return "", fmt.Errorf("git knows no revision %q", revision)
}

// Renames maps the path of each markdown file that was renamed since the revision
// to the path that it had then. then is any location that At returned.
func (g *Git) Renames(then vfs.Location, staged bool) (map[string]string, error) {
	repo := g.repositories[then.Root]
	if repo.renames != nil {
		return repo.renames, nil
	}
	args := append([]string{"diff-index"}, renameArguments...)
	if staged {
		args = append(args, "--cached")
	}
	records, err := repo.records(append(args, repo.base, "--", ":(icase)*.md")...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; a partial clone lacks old files until they are fetched", then.Git, err)
	}
	for repo.renames = map[string]string{}; len(records) >= 3; records = records[3:] {
		repo.renames[records[2]] = records[1]
	}
	return repo.renames, nil
}

// HasStagedChanges reports whether a commit made now would change anything.
func (r *Repository) HasStagedChanges() bool {
	_, err := r.run("diff-index", "--cached", "--quiet", "HEAD", "--")
	return err != nil
}
