// Package hook answers Claude Code's hook events. It never changes a folder.
package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// Run reads one event and prints the answer, if there is anything to say.
func Run(in io.Reader, out io.Writer) error {
	var event claude.Event
	err := json.NewDecoder(in).Decode(&event)
	// Another tool's input may have fields of the same names and other types.
	_, otherShape := errors.AsType[*json.UnmarshalTypeError](err)
	if err != nil && (!otherShape || event.Name == "") {
		return fmt.Errorf("standard input is not a hook event in JSON: %w", err)
	}
	if event.Name == "" {
		return errors.New("the event on standard input has no hook_event_name")
	}
	respond := responderFor(event)
	if respond == nil {
		return nil
	}
	// Notices are discarded, since they are meant for the user and not for Claude.
	w, err := workspace.New(event.Directory, func(string) {})
	if err != nil || !claude.CurrentProject(w.Dir).KeepsMemory() {
		return err
	}
	defer w.Close()
	w.Brief, w.Git.Patience = true, time.Second
	text, err := respond(w, event)
	// If git was killed, its output may be incomplete, so say nothing.
	if w.Git.WasStopped() {
		return nil
	}
	var answer claude.Answer
	if text != "" {
		answer.Output.Event, answer.Output.Context = event.Name, text
	}
	if event.Name == claude.SessionStart {
		answer.ForUser = whatWaits(w)
	}
	if err != nil || answer == (claude.Answer{}) {
		return err
	}
	return escape.JSON(out, answer)
}

// responderFor returns the handler for an event, or nil. It reads no files, since most events are not about memory.
func responderFor(event claude.Event) func(*workspace.Workspace, claude.Event) (string, error) {
	name := filepath.Base(event.Input.File)
	mayBeMemory := memory.IsNoteName(name) || name == memory.IndexName
	switch {
	case event.Name == claude.SessionStart:
		return atSessionStart
	case event.Name == claude.Stop && !event.Resumed && event.Session != "":
		return atStop
	case event.Name == claude.SubagentStop && !event.Resumed && event.Agent != "":
		return atSubagentStop
	case (event.IsWrite() || event.IsEdit()) && (mayBeMemory || event.Input.File == ""):
		return afterWrite
	case event.IsRead() && mayBeMemory:
		return afterRead
	}
	return nil
}

// check adds to r the folder's findings for which keep returns true, except those that a baseline hides.
func check(r *report.Report, w *workspace.Workspace, folder *workspace.Loaded, keep func(lint.Finding) bool) error {

	outcome, err := w.Check(folder)
	r.Add(folder, slices.DeleteFunc(outcome.Shown, func(finding lint.Finding) bool { return !keep(finding) }), nil)
	return err
}
