// Package tidy walks a user through a folder's findings, one key for each.
package tidy

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

type session struct {
	Terminal
	display.Palette
	workspace *workspace.Workspace
	folder    *workspace.Loaded
	// queue holds the findings still to look at; passed, the fingerprints of those that were skipped.
	queue  []report.Finding
	passed map[string]bool
	// changes counts what was written, and can be undone here.
	changes int
}

// Run walks through the findings until none is left or the user quits. Each change is written at once.
func Run(w *workspace.Workspace, folder *workspace.Loaded, terminal Terminal, palette display.Palette) error {
	s := &session{Terminal: terminal, Palette: palette, workspace: w, folder: folder, passed: map[string]bool{}}
	if err := s.refresh(); err != nil {
		return err
	}
	for quit := false; len(s.queue) > 0 && !quit; {
		var err error
		if quit, err = s.ask(s.newOffer(s.queue[0])); err != nil {
			return err
		}
	}
	fmt.Fprintf(s, "\n%s made, %d skipped, %d not looked at.\n", wording.Count(s.changes, "change"), len(s.passed), len(s.queue))
	if s.changes > 0 {
		fmt.Fprintf(s, "To take back the last: %s\n", s.Bold(escape.Command(workspace.Command([]string{"undo"}, "", []string{folder.Path}))))
	}
	return nil
}

// refresh reads the folder again, since one change can mend or make many findings.
func (s *session) refresh() error {
	folder, err := s.workspace.Load(s.folder.Target)
	if err != nil {
		return err
	}

	findings, err := inOrder(s.workspace, folder)
	s.folder, s.queue = folder, slices.DeleteFunc(findings, func(finding report.Finding) bool { return s.passed[finding.Fingerprint("")] })
	return err
}

// inOrder puts first what does most harm.
func inOrder(w *workspace.Workspace, folder *workspace.Loaded) ([]report.Finding, error) {
	outcome, err := w.Check(folder)
	var r report.Report
	r.Add(folder, outcome.Shown, nil)
	slices.SortStableFunc(r.Findings, func(a, b report.Finding) int { return b.Of().Harm - a.Of().Harm })
	return r.Findings, err
}

// ask shows an offer and takes keys until one settles it.
func (s *session) ask(o *offer) (quit bool, err error) {
	s.show(o)
	for {
		actions := s.actions(o)
		fmt.Fprint(s, s.prompt(actions))
		key, err := s.Key()
		fmt.Fprintln(s)
		const interrupt, endOfInput = 3, 4
		if key == 'q' || key == interrupt || key == endOfInput || errors.Is(err, io.EOF) {
			return true, nil
		} else if err != nil {
			return false, err
		}
		if o.choose(key) {
			s.showProposal(o)
			continue
		}
		i := slices.IndexFunc(actions, func(a action) bool { return strings.IndexByte(a.keys, key) >= 0 })
		if i < 0 || actions[i].do == nil {
			continue
		}
		if err := actions[i].do(); err != nil {
			fmt.Fprintln(s, s.Severity(lint.Error, escape.Text(err.Error())))
		}
		return false, nil
	}
}

// action is what a key does.
type action struct {
	keys, label string
	do          func() error
}

func (s *session) actions(o *offer) []action {
	var actions []action
	add := func(offered bool, keys, label string, do func() error) {
		if offered {
			actions = append(actions, action{keys, label, do})
		}
	}
	add(o.plan != nil, "y", o.verb, func() error { return s.write(o.plan, o.verb+" "+o.File.Path) })
	add(o.choices > 1, "1-"+strconv.Itoa(o.choices), o.choosing, nil)
	add(len(report.WithFix(s.queue, "safe")) > 1 && o.FixKind() == "safe", "a", "all safe fixes", s.fixAll)
	add(!o.File.Missing, "e", "edit", func() error { return errors.Join(s.Edit(s.folder.Join(o.File.Path).Abs()), s.refresh()) })
	add(edit.Obstacle(o.File) == nil && !o.File.Missing && o.File.Kind != memory.ConflictCopy, "i", "ignore for good", func() error { return s.ignore(o.Finding) })
	add(true, "sn", "skip", func() error {
		s.passed[o.Fingerprint("")], s.queue = true, s.queue[1:]
		return nil
	})
	add(s.changes > 0, "u", "undo", s.undo)
	return append(actions, action{keys: "q", label: "quit"})
}

func (s *session) write(change *changes.Pending, command string) error {
	err := change.Write("tidy: " + command)
	if err == nil && len(change.Writes) > 0 {
		s.changes++
		fmt.Fprintln(s, s.Good("Done."))
	}
	return errors.Join(err, s.refresh())
}

func (s *session) fixAll() error {
	change, err := changes.Prepare(s.workspace, s.folder, plan.Fix{})
	if err != nil {
		return err
	}
	return s.write(change, "all safe fixes")
}

// ignore covers one line where the finding is about a place in the body, and else the file.
func (s *session) ignore(finding report.Finding) error {
	file, offset := finding.File, finding.Span.Start
	step := plan.Keep{Note: file.Path, Rule: finding.Rule}
	inBody := offset >= file.Frontmatter.End && !file.InFence(offset)
	if inBody && finding.Subject != "" && !finding.Of().Traits.Has(lint.WholeFile) {
		step.Line = finding.Start().Line
	}
	change, err := changes.Prepare(s.workspace, s.folder, step)
	if err != nil {
		return err
	}
	// Where the comment cannot hide the finding, it is at least not asked about again.
	if err = s.write(change, "ignore "+finding.Rule+" in "+file.Path); len(s.queue) > 0 && s.queue[0].Fingerprint("") == finding.Fingerprint("") {
		s.passed[finding.Fingerprint("")], s.queue = true, s.queue[1:]
	}
	return err
}

func (s *session) undo() error {
	undone, err := changes.Undo(s.workspace, s.folder.Target, store.UndoOptions{Changes: 1})
	if err != nil {
		return err
	}
	s.changes--
	fmt.Fprintln(s, escape.Path(undone.Account[0]))
	return s.refresh()
}
