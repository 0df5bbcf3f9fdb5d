// Package changes takes steps to the disk: it turns them into writes, makes those, and takes them back.
package changes

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Pending is a change of one folder that has passed the gate, and is not written yet.
type Pending struct {
	Folder *workspace.Loaded
	// After is the folder as the writes will leave it.
	After  *memory.Folder
	Writes []store.Write
	// Fixed holds the findings that it fixes. Account says in a few lines what it does.
	Fixed   []lint.Finding
	Account []string

	workspace *workspace.Workspace
	// renamed gives, for a file on disk that is created, the one that it was.
	renamed map[string]string
	// accepted is what the change does to the accepted copy.
	accepted []store.AcceptedEdit
}

// Prepare carries out steps in memory, and returns the writes that they take, the baseline's included.
func Prepare(w *workspace.Workspace, folder *workspace.Loaded, steps ...plan.Step) (*Pending, error) {
	linter := folder.Linter
	// A copy that cannot be read is for review to tell of.
	seen, _ := review.Open(w, folder)
	var accepted *memory.Folder
	if seen != nil {
		accepted = seen.Accepted
		linter.AfterStep = func(i int, before, after *memory.Folder) { accepted = seen.Follow(accepted, steps[i], before, after) }
	}
	result, err := linter.Apply(folder.Model, steps...)
	if err = cmp.Or(w.Git.Err(), err); err != nil {
		return nil, err
	}
	p := &Pending{Folder: folder, After: result.Folder, Fixed: result.Fixed, Account: result.Account, workspace: w, renamed: map[string]string{}}
	if seen != nil {
		p.accepted = seen.EditsTo(accepted)
	}
	differences := edit.Difference(folder.Model, result.Folder)
	if err := checkPaths(folder, differences); err != nil {
		return nil, blame(folder, steps, err)
	}
	sources := map[string][]string{}
	for from, to := range result.Moved {
		if sources[to] = append(sources[to], from); result.Origins[to] == from {
			p.renamed[pathToWrite(folder, to, true)] = folder.RealPath(from)
		}
	}
	for _, change := range differences {
		write := writeOf(folder, change, append([]string{result.Origins[change.Path]}, sources[change.Path]...))
		if from, imported := result.Imported[change.Path]; imported {
			if info, err := os.Stat(w.Abs(from)); err == nil {
				write.Mode, write.Modified = info.Mode().Perm()|0o200, info.ModTime()
			}
		}
		p.Writes = append(p.Writes, write)
	}
	p.Account = append(p.Account, referencesFromProject(w, folder, result.Moved)...)
	if result.Rewordings != nil {
		p.Account = append(p.Account, "These words are drafts. To reword them:")
	}
	for _, step := range result.Rewordings {
		words := folder.CommandFor(step)
		// A new name is no path.
		if move, isMove := step.(plan.Move); isMove {
			words[len(words)-1] = move.To
		}
		p.Account = append(p.Account, "  "+escape.Command(words))
	}
	return p, p.followInBaseline(result.Moved)
}

// writeOf gives a file the permissions and the age of the notes that it is made of: of the newest, if there are several.
func writeOf(folder *workspace.Loaded, change edit.Change, sources []string) store.Write {
	write := store.Write{Path: pathToWrite(folder, change.Path, change.Created), Before: change.Before, After: change.After, Create: change.Created, Delete: change.Deleted}
	if index, err := os.Stat(folder.RealPath(folder.Model.Index.Path)); err == nil {
		write.Mode = index.Mode().Perm()
	}
	for _, source := range append(sources, change.Path) {
		if info, err := os.Stat(folder.Join(source).Abs()); err == nil && source != "" && store.JustAfter(info.ModTime()).After(write.Modified) {
			write.Mode, write.Modified = info.Mode().Perm(), store.JustAfter(info.ModTime())
		}
	}
	return write
}

// pathToWrite keeps the letter case of a new name, which the disk may know in another.
func pathToWrite(folder *workspace.Loaded, file string, isNew bool) string {
	if isNew {
		return filepath.Join(folder.RealPath(path.Dir(file)), path.Base(file))
	}
	return folder.RealPath(file)
}

// blame finds the first step from which the paths are refused for a reason.
func blame(folder *workspace.Loaded, steps []plan.Step, reason error) error {
	linter, index := folder.Linter, len(steps)-1
	linter.AfterStep = func(i int, _, after *memory.Folder) {
		if i < index && fmt.Sprint(checkPaths(folder, edit.Difference(folder.Model, after))) == reason.Error() {
			index = i
		}
	}
	if len(steps) > 1 {
		_, _ = linter.Apply(folder.Model, steps...)
	}
	return &lint.StepError{Index: index, Err: reason}
}
