package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"mnemolint/cmd/mnemolint/internal/atomicfile"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

// Plan is a change of one folder that has been checked in memory.
type Plan struct {
	Folder *Loaded
	// After is the folder as the writes will leave it.
	After  *memory.Folder
	Writes []atomicfile.Write
	// Account says in a few lines what the change does.
	Account []string
}

// Plan returns the writes that bring the folder to another state.
func (f *Loaded) Plan(after *memory.Folder) *Plan {
	plan := &Plan{Folder: f, After: after}
	for _, change := range edit.Difference(f.Model, after) {
		plan.Writes = append(plan.Writes, atomicfile.Write{
			Path: f.RealPath(change.Path), Before: change.Before, After: change.After, Create: change.Created, Delete: change.Deleted,
		})
	}
	return plan
}

func journalOf(folder Target) atomicfile.Journal {
	return atomicfile.JournalOf(xdg.StateHome, vfs.Resolve(folder.Abs()))
}

// Apply writes a plan, all of it or none, so that Undo can take it back. command is what the user will know it by.
func (w *Workspace) Apply(plan *Plan, command string) error {
	if len(plan.Writes) == 0 {
		return nil
	}
	if _, inside := vfs.Within(vfs.Resolve(plan.Folder.Abs()), vfs.Resolve(xdg.StateHome)); inside {
		return fmt.Errorf("%w: the state directory %s lies in the folder", atomicfile.ErrNoJournal, xdg.StateHome)
	}
	return w.explainWrite(journalOf(plan.Folder.Target).Do(command, plan.Writes))
}

// ApplyFixes is Apply for fixes, which are still made where the journal cannot be written.
func (w *Workspace) ApplyFixes(plan *Plan) error {
	err := w.Apply(plan, "--fix")
	if !errors.Is(err, atomicfile.ErrNoJournal) {
		return err
	}
	w.Notice(err.Error() + "; these fixes cannot be undone")
	return w.explainWrite(atomicfile.Do(plan.Writes...))
}

func (w *Workspace) explainWrite(err error) error {
	failure, failed := errors.AsType[*atomicfile.Error](err)
	switch {
	case !failed:
		return err
	case failure.Stuck:
		return fmt.Errorf("%s: %w; some files were changed and could not be put back, so run mnemolint undo", w.Display(failure.Path), failure.Cause)
	}
	return fmt.Errorf("%s: %w", w.Display(failure.Path), failure.Cause)
}

// Undo takes back the last change of whichever of the folders was changed last. With dry it only says what that takes.
func (w *Workspace) Undo(paths []string, dry bool) (*Plan, error) {
	targets, err := w.Find(paths)
	// A change may have left the directory with nothing that marks it as a folder.
	if named := (Target{Location: vfs.Disk(w.Abs(strings.Join(paths, "")))}); !journalOf(named).LastChange().IsZero() {
		targets, err = append(targets, named), nil
	}
	if err != nil {
		return nil, err
	}
	target := slices.MaxFunc(targets, func(a, b Target) int { return journalOf(a).LastChange().Compare(journalOf(b).LastChange()) })
	command, writes, err := journalOf(target).Undo(dry)
	if errors.Is(err, atomicfile.ErrNothingToUndo) {
		return nil, fmt.Errorf("%w in %s", err, w.Display(target.Abs()))
	} else if err != nil {
		return nil, w.explainWrite(err)
	}
	plan := &Plan{Writes: writes, Account: []string{fmt.Sprintf("Undid %q in %s.", command, w.Display(target.Abs()))}}
	if !dry {
		return plan, nil
	}
	// A patch needs both states of the folder, to know their secrets.
	if plan.Folder, err = w.Load(target); err != nil {
		return nil, err
	}
	restored := map[string]string{}
	for i, write := range writes {
		restored[fmt.Sprintf("restored-%d.md", i)] = write.After
	}
	plan.After = plan.Folder.Model.Changed(restored, nil)
	return plan, nil
}

func (w *Workspace) noticeInterrupted(folder *Loaded) {
	if command, interrupted := journalOf(folder.Target).Interrupted(); interrupted {
		w.Notice(fmt.Sprintf("%q was interrupted, so %s may be half changed. No text is lost; to put it back: mnemolint undo %s",
			command, folder.Path, escape.ShellWord(folder.Path)))
	}
}
