package workspace

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"mnemolint/cmd/mnemolint/internal/history"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// repository answers the rules' questions about what lies around a folder.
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

// doubt is asked after Ignores. A git that has failed once gives the same error again.
func (r *repository) doubt() error {
	if _, err := r.ignores(memory.IndexName); err != nil {
		return fmt.Errorf("git cannot say which files it ignores, so no text is copied between them (%w)", err)
	}
	return nil
}

// MayHold looks for the name under a mark that hides a file, such as the ".note.md.icloud" of a
// note that is only in the cloud. Any note that a git view leaves out may be the one, renamed.
func (r *repository) MayHold(fileName string) bool {
	wanted := strings.ToLower(strings.TrimSuffix(fileName, ".md")) + ".md"
	return slices.ContainsFunc(r.unseen(), func(file string) bool {
		name := path.Base(file)
		return strings.HasPrefix(strings.ToLower(strings.TrimLeft(name, "._")), wanted) ||
			r.folder.Git != "" && memory.IsNoteName(name) && !r.folder.Join(file).Exists()
	})
}

func (r *repository) findUnseen() []string {
	var unseen []string
	disk := vfs.Disk(vfs.Resolve(r.folder.Abs()))
	// A directory that cannot be read has a finding of its own.
	_ = fs.WalkDir(disk.FS, disk.Name, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		inner := strings.TrimPrefix(name, disk.Name+"/")
		if strings.Contains(strings.ToLower(inner), ".md") && r.folder.Model.At(inner) == nil {
			unseen = append(unseen, inner)
		}
		return nil
	})
	return unseen
}
