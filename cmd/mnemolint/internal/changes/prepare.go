// Package changes turns steps into file writes, performs the writes, and undoes them.
package changes

import (
	"errors"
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
	// Fixed holds the findings that the change fixes. Account holds the lines that describe the change to the user.
	Fixed   []lint.Finding
	Account []string

	workspace *workspace.Workspace
	// renamed and reused become the fields of store.Operation with the same names.
	renamed map[string]string
	reused  map[string]bool
	// accepted is what the change does to the accepted copy.
	accepted []store.AcceptedEdit
}

// Prepare carries out steps in memory, and returns the writes that they need, those of the baseline included.
func Prepare(w *workspace.Workspace, folder *workspace.Loaded, steps ...plan.Step) (*Pending, error) {
	// The error is ignored here. The review command reports an accepted copy that cannot be read.
	seen, _ := review.Open(w, folder)
	linter := folder.Linter
	var accepted *memory.Folder
	if seen != nil {
		accepted = seen.Accepted
		// Steps that update the accepted copy are never batched, so only the last step of a batch
		// needs to be looked at.
		linter.AfterBatch = func(last int, before, after *memory.Folder) {
			accepted = seen.Follow(accepted, steps[last], before, after)
			if folder.Linter.AfterBatch != nil {
				folder.Linter.AfterBatch(last, before, after)
			}
		}
	}
	result, err := linter.Apply(folder.Model, steps...)
	if w.Git.Err() != nil {
		return nil, w.Git.Err()
	}
	if err != nil {
		return nil, err
	}
	differences := edit.Difference(folder.Model, result.Folder)
	err = checkPaths(folder, differences)
	if err != nil {
		return nil, blame(folder, steps, err)
	}
	p := &Pending{Folder: folder, After: result.Folder, Fixed: result.Fixed, Account: result.Account, workspace: w}
	if seen != nil {
		p.accepted = seen.EditsTo(accepted)
	}
	p.addWrites(differences, result)
	p.recordRenames(result)
	p.Account = append(p.Account, referencesFromProject(w, folder, result.Moved)...)
	p.Account = append(p.Account, rewordingAdvice(folder, result.Rewordings)...)
	return p, p.followInBaseline(result.Moved)
}

func (p *Pending) addWrites(differences []edit.Change, result *lint.Result) {
	sources := map[string][]string{}
	for from, to := range result.Moved {
		sources[to] = append(sources[to], from)
	}
	for _, change := range differences {
		write := writeOf(p.Folder, change, append([]string{result.Origins[change.Path]}, sources[change.Path]...))
		original, imported := result.Imported[change.Path]
		if imported {
			info, err := os.Stat(p.workspace.Abs(original))
			if err == nil {
				write.Mode = info.Mode().Perm() | 0o200
				write.Modified = info.ModTime()
			}
		}
		p.Writes = append(p.Writes, write)
	}
}

// recordRenames records the renames for undo, so that later edits stay with the right note even if a name is reused.
func (p *Pending) recordRenames(result *lint.Result) {
	p.renamed = map[string]string{}
	p.reused = map[string]bool{}
	for from, to := range result.Moved {
		if from == to {
			continue
		}
		if result.Origins[to] == from {
			p.renamed[pathToWrite(p.Folder, to, true)] = p.Folder.RealPath(from)
		}
		if result.Folder.At(from) != nil {
			p.reused[p.Folder.RealPath(from)] = true
		}
	}
}

// rewordingAdvice lists the commands that replace the names and descriptions that mnemolint made up.
func rewordingAdvice(folder *workspace.Loaded, rewordings []plan.Step) []string {
	if len(rewordings) == 0 {
		return nil
	}
	lines := []string{"These names and descriptions are drafts. To reword them:"}
	for _, step := range rewordings {
		words := folder.CommandFor(step)
		move, isMove := step.(plan.Move)
		if isMove {
			// The new name is a placeholder, not a path.
			words[len(words)-1] = move.To
		}
		lines = append(lines, "  "+escape.Command(words))
	}
	return lines
}

// writeOf returns the write for a changed file. The file gets the permissions and modification time of its source
// notes, or of the newest one if there are several.
func writeOf(folder *workspace.Loaded, change edit.Change, sources []string) store.Write {
	write := store.Write{
		Path:   pathToWrite(folder, change.Path, change.Created),
		Before: change.Before,
		After:  change.After,
		Create: change.Created,
		Delete: change.Deleted,
	}
	if index, err := os.Stat(folder.RealPath(folder.Model.Index.Path)); err == nil {
		write.Mode = index.Mode().Perm()
	}
	for _, source := range append(sources, change.Path) {
		info, err := os.Stat(folder.Join(source).Abs())
		if err == nil && source != "" && store.JustAfter(info.ModTime()).After(write.Modified) {
			write.Mode = info.Mode().Perm()
			write.Modified = store.JustAfter(info.ModTime())
		}
	}
	return write
}

// pathToWrite returns a file's path on disk. A new file keeps the letter case that was asked for,
// even on a case-insensitive disk.
func pathToWrite(folder *workspace.Loaded, file string, isNew bool) string {
	if isNew {
		return filepath.Join(folder.RealPath(path.Dir(file)), path.Base(file))
	}
	return folder.RealPath(file)
}

// blame returns an error that names the first step to change the rejected path.
func blame(folder *workspace.Loaded, steps []plan.Step, reason error) error {
	refused, isAboutPath := errors.AsType[*pathError](reason)
	index := len(steps) - 1
	if !isAboutPath || index == 0 {
		return &lint.StepError{Index: index, Err: reason}
	}
	original := folder.Model.At(refused.path)
	linter := folder.Linter
	linter.AfterStep = func(i int, _, after *memory.Folder) {
		now := after.At(refused.path)
		isChanged := (now == nil) != (original == nil) || now != nil && now.Source() != original.Source()
		if isChanged {
			index = min(index, i)
		}
	}
	_, _ = linter.Apply(folder.Model, steps...)
	return &lint.StepError{Index: index, Err: reason}
}
