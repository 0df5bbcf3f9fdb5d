package changes

import (
	"errors"
	"fmt"

	"github.com/adrg/xdg"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// Write makes the change, all of it or none, so that Undo can take it back. command is what the user will know it by.
func (p *Pending) Write(command string) error {
	if len(p.Writes) == 0 {
		return nil
	}
	if _, inside := vfs.Within(p.Folder.RealPath("."), vfs.Resolve(xdg.StateHome)); inside {
		return fmt.Errorf("%w: the state directory %s lies in the folder", store.ErrNoJournal, xdg.StateHome)
	}
	return explain(p.workspace, p.Folder.Journal().Do(command, p.Writes))
}

// WriteFixes is Write for fixes, which are still made where the journal cannot be written.
func (p *Pending) WriteFixes() error {
	err := p.Write("--fix")
	if !errors.Is(err, store.ErrNoJournal) {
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
		return fmt.Errorf("%s: %w; some files were changed and could not be put back, so run mnemolint undo", w.Display(failure.Path), failure.Cause)
	}
	return fmt.Errorf("%s: %w", w.Display(failure.Path), failure.Cause)
}
