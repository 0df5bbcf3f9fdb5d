package changes

import (
	"errors"
	"fmt"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// Write writes all files of the change or none, and records it for Undo. command is the name that "undo --list" shows.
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

// WriteFixes is like Write, but still writes the files if the journal cannot be written.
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
