package git

import (
	"os"
	"strings"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// The names of the two views of the current files.
const (
	TrackedView = "--tracked"
	StagedView  = "--staged"
)

// Tracked is the Opener of the files that git tracks or has staged, as they are on disk.
func (g *Git) Tracked(abs string) (vfs.Location, error) {
	return g.open(abs, TrackedView, func(repo *Repository) (*treeFS, error) {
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
func (g *Git) Staged(abs string) (vfs.Location, error) {
	return g.open(abs, StagedView, func(repo *Repository) (*treeFS, error) {
		files, err := repo.stagedFiles()
		if err != nil {
			return nil, err
		}
		// "git add -N" puts a file in the staging area, but not in the commit.
		announced, err := repo.records("diff-files", "--name-only", "--diff-filter=A", "-z")
		for _, name := range announced {
			delete(files, name)
		}
		if err != nil {
			return nil, err
		}
		return repo.stored(files)
	})
}

func (r *Repository) stagedFiles() (map[string]object, error) {
	records, err := r.records("ls-files", "--stage", "-z")
	files := make(map[string]object, len(records))
	for _, record := range records {
		details, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(details)
		if len(fields) == 3 {
			files[name] = object{mode: fields[0], id: fields[1], unmerged: fields[2] != "0"}
		}
	}
	return files, err
}
