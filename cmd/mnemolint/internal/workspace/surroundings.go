package workspace

import (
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

// surroundings answers the rules' questions about what lies around a folder.
type surroundings struct {
	git    *vfs.Git
	folder *Loaded
	// unseen holds the markdown files on disk that the loaded folder lacks, by their paths.
	unseen func() []string
}

func (w *Workspace) surroundingsOf(folder *Loaded) *surroundings {
	s := &surroundings{git: &w.Git, folder: folder}
	s.unseen = sync.OnceValue(s.findUnseen)
	return s
}

func (s *surroundings) History() lint.History { return historyOf(s.folder.Witness) }

func historyOf(witness history.Witness) lint.History {
	if witness.Project == nil {
		return nil
	}
	return witness
}

// formerSurroundings are those of the folder at an earlier revision, of which only the history is known.
type formerSurroundings struct{ witness history.Witness }

func (formerSurroundings) Ignores(string) bool { return false }
func (formerSurroundings) MayHold(string) bool { return false }

func (s formerSurroundings) History() lint.History {
	s.witness.Then = true
	return historyOf(s.witness)
}

func (s *surroundings) Ignores(file string) bool {
	repo, dir, err := s.git.Repository(s.folder.Abs())
	return err == nil && repo.Ignores(path.Join(dir, file))
}

// MayHold looks for the name under a mark that hides a file, such as the ".note.md.icloud" of a
// note that is only in the cloud. Any note that a git view leaves out may be the one, renamed.
func (s *surroundings) MayHold(fileName string) bool {
	wanted := strings.ToLower(strings.TrimSuffix(fileName, ".md")) + ".md"
	return slices.ContainsFunc(s.unseen(), func(file string) bool {
		name := path.Base(file)
		return strings.HasPrefix(strings.ToLower(strings.TrimLeft(name, "._")), wanted) ||
			s.folder.Git != "" && memory.IsNoteName(name) && !s.folder.Join(file).Exists()
	})
}

func (s *surroundings) findUnseen() []string {
	var unseen []string
	disk := vfs.Disk(vfs.Resolve(s.folder.Abs()))
	// A directory that cannot be read has a finding of its own.
	_ = fs.WalkDir(disk.FS, disk.Name, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		inner := strings.TrimPrefix(name, disk.Name+"/")
		if strings.Contains(strings.ToLower(inner), ".md") && s.folder.Model.At(inner) == nil {
			unseen = append(unseen, inner)
		}
		return nil
	})
	return unseen
}
