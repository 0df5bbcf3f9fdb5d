package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mnemolint/cmd/mnemolint/internal/history"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// repository implements lint.Repository for one folder.
type repository struct {
	folder *Loaded
	// ignores asks git about a path in the folder. Outside a repository nothing is ignored.
	ignores func(file string) (bool, error)
	// unseen holds the markdown files on disk that the loaded folder lacks, by their paths.
	unseen func() []string
}

func (w *Workspace) repositoryOf(folder *Loaded) *repository {
	r := &repository{folder: folder, ignores: func(string) (bool, error) { return false, nil }}
	r.unseen = sync.OnceValue(r.findUnseen)
	repo, dir, err := w.Git.Repository(folder.Abs())
	if err == nil {
		r.ignores = func(file string) (bool, error) { return repo.Ignores(path.Join(dir, file)) }
	} else if _, inRepository := folder.Physical().Repository(); inRepository {
		r.ignores = func(string) (bool, error) { return false, err }
	}
	return r
}

func (r *repository) History() lint.History { return historyOf(r.folder.Witness) }

func historyOf(witness history.Witness) lint.History {
	if witness.Project == nil {
		return nil
	}
	return witness
}

// earlierRepository is the repository at an earlier revision, of which only the history is known.
type earlierRepository struct{ witness history.Witness }

func (earlierRepository) Ignores(string) bool { return false }
func (earlierRepository) MayHold(string) bool { return false }

func (r earlierRepository) History() lint.History {
	r.witness.Then = true
	return historyOf(r.witness)
}

func (r *repository) Ignores(file string) bool {
	ignored, _ := r.ignores(file)
	return ignored
}

// doubt returns an error if git cannot list ignored files. A git that has failed once keeps returning the same error.
func (r *repository) doubt() error {
	_, err := r.ignores(memory.IndexName)
	if err != nil {
		return fmt.Errorf("git cannot say which files it ignores, so no text is copied between them (%w)", err)
	}
	return nil
}

// MayHold reports whether a missing note may exist after all. It may be hidden, like the ".note.md.icloud" placeholder
// of a cloud file, or it may have been renamed to a note that the git view leaves out.
func (r *repository) MayHold(fileName string) bool {
	wanted := strings.ToLower(strings.TrimSuffix(fileName, ".md")) + ".md"
	return slices.ContainsFunc(r.unseen(), func(file string) bool {
		name := path.Base(file)
		return strings.HasPrefix(strings.ToLower(strings.TrimLeft(name, "._")), wanted) ||
			r.folder.Git != "" && memory.IsNoteName(name) && !r.folder.Join(file).Exists()
	})
}

// findUnseen returns the markdown files on disk that the loaded folder lacks, including those in symlinked subfolders.
func (r *repository) findUnseen() []string {
	var unseen []string
	entered := map[string]bool{}
	var walk func(dir string)
	walk = func(dir string) {
		if entered[r.folder.RealPath(dir)] || path.Base(dir) == ".git" || path.Base(dir) == "node_modules" {
			return
		}
		entered[r.folder.RealPath(dir)] = true
		// A directory that cannot be read has a finding of its own.
		entries, _ := os.ReadDir(r.folder.RealPath(dir))
		for _, entry := range entries {
			inner := path.Join(dir, entry.Name())
			if strings.Contains(strings.ToLower(inner), ".md") && r.folder.Model.At(inner) == nil {
				unseen = append(unseen, inner)
			}
			if entry.IsDir() || entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 &&
				r.folder.Join(inner).IsDirectory() {
				walk(inner)
			}
		}
	}
	walk(".")
	return unseen
}

// inProject reports whether the project has a file of this name outside the folder.
func (r *repository) inProject(fileName string) bool {
	file := filepath.Join(r.folder.ProjectRoot(), fileName)
	return r.folder.ProjectRoot() != r.folder.RealPath(".") && vfs.Disk(file).Exists() ||
		r.folder.Witness.Tracks(fileName)
}

// WouldPublish reports whether git ignores the file at one absolute path but not the one at another.
// Inside a repository where git cannot say, it reports true.
func (w *Workspace) WouldPublish(from, to string) bool {
	repo, source, err := w.Git.Repository(from)
	if err != nil {
		_, inRepository := vfs.Disk(from).Repository()
		return inRepository
	}
	sourceIgnored, err := repo.Ignores(source)
	if err != nil || !sourceIgnored {
		return err != nil
	}
	target, _ := vfs.Within(repo.Top(), to)
	targetIgnored, err := repo.Ignores(target)
	return err != nil || !targetIgnored
}
