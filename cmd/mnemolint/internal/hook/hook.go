// Package hook answers Claude Code's hook events. It never writes.
package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
)

// Run reads one event and prints the answer, if there is anything to say.
func Run(in io.Reader, out io.Writer) error {
	var event claude.Event
	err := json.NewDecoder(in).Decode(&event)
	// Another tool's input may have fields of the same names and other types.
	if _, otherShape := errors.AsType[*json.UnmarshalTypeError](err); err != nil && (!otherShape || event.Name == "") {
		return fmt.Errorf("standard input is not a hook event in JSON: %w", err)
	}
	var text string
	switch {
	case event.Name == "":
		return errors.New("the event on standard input has no hook_event_name")
	case event.Name == claude.SessionStart:
		text, err = atSessionStart(event)
	case event.IsWrite(), event.IsEdit():
		text, err = afterWrite(event)
	default:
		return nil
	}
	if err != nil || text == "" {
		return err
	}
	var answer claude.Answer
	answer.Output.Event, answer.Output.Context = event.Name, text
	return escape.JSON(out, answer)
}

// open returns a workspace whose notices go nowhere: they are not Claude's to act on.
func open(event claude.Event) (*workspace.Workspace, error) {
	return workspace.New(event.Directory, func(string) {})
}

// check adds to r the folder's findings that keep takes and no baseline hides.
func check(r *report.Report, w *workspace.Workspace, folder *workspace.Loaded, keep func(lint.Finding) bool) error {
	outcome, err := w.Check(folder)
	r.Add(folder, slices.DeleteFunc(outcome.Shown, func(finding lint.Finding) bool { return !keep(finding) }), nil)
	return err
}
