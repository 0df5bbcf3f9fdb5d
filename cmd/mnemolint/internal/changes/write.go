package changes

import (
	"errors"
	"fmt"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// Write makes the change, all of it or none, so that Undo can take it back. command is what the user will know it by.
func (p *Pending) Write(command string) error { return p.WriteInGroup(command, "") }

// WriteInGroup is Write for one of several changes that are undone as one.
func (p *Pending) WriteInGroup(command, group string) error {
	if len(p.Writes) == 0 {
		return nil
	}
	err := p.workspace.Journal(p.Folder.Target).Do(store.Operation{
		Command:  command,
		Group:    group,
		Writes:   p.Writes,
		Renamed:  p.renamed,
		Reused:   p.reused,
		Accepted: p.accepted,
	})
	return explain(p.workspace, err)
}

// WriteFixes is Write for fixes, which are still made where the journal cannot be written.
func (p *Pending) WriteFixes() error {
	err := p.Write("--fix")
	_, noJournal := errors.AsType[*store.StateError](err)
	if !noJournal {
		return err
	}
	p.workspace.Notice(err.Error() + "; these fixes cannot be undone")
	return explain(p.workspace, store.Do(p.Writes...))
}

func explain(w *workspace.Workspace, err error) error {
	failure, failed := errors.AsType[*store.Error](err)
	switch {
	case !failed:
		return err
	case failure.Stuck:
		return fmt.Errorf("%s: %w; some files were changed and could not be put back, so run mnemolint undo",
			w.Display(failure.Path), failure.Cause)
	}
	return fmt.Errorf("%s: %w", w.Display(failure.Path), failure.Cause)
}
