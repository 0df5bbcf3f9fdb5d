// Package tidy walks a user through a folder's tasks, one card each.
package tidy

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"

	"mnemolint/cmd/mnemolint/internal/agenda"
	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/terminal"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// walk is one run of tidy.
type walk struct {
	*terminal.Terminal
	display.Palette
	workspace *workspace.Workspace
	folder    *workspace.Loaded
	// queue holds the tasks still to look at.
	queue []agenda.Task
	// skippedBefore holds the keys of the tasks skipped in earlier runs. passed holds the keys of
	// the tasks handled in this run.
	skippedBefore, passed []string
	skippedRules          map[string]bool
	// applied holds the keys of the tasks whose steps were written, in order.
	applied []string
	// group is the journal group that makes the whole run one change for undo.
	group   string
	skipped int
}

// Run shows up to limit cards, until the user quits. Each change is written at once.
func Run(
	w *workspace.Workspace, folder *workspace.Loaded, screen *terminal.Terminal, palette display.Palette, limit int,
) error {
	journal := w.Journal(folder.Target)
	k := &walk{
		Terminal:      screen,
		Palette:       palette,
		workspace:     w,
		folder:        folder,
		skippedBefore: journal.Recall(skippedList),
		skippedRules:  map[string]bool{},
		group:         rand.Text(),
	}
	err := k.refresh()
	for err == nil && len(k.queue) > 0 && len(k.applied)+k.skipped < limit {
		err = k.offer(&card{Task: k.queue[0]}, limit)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	// The error is ignored: without the list, the next run merely starts with the same tasks.
	_ = journal.Remember(skippedList, k.skippedBefore)
	fmt.Fprintf(k, "\n%s made, %d skipped, %d left.\n", wording.Count(len(k.applied), "change"), k.skipped,
		len(k.queue))
	if len(k.applied) > 0 {
		fmt.Fprintf(k, "To take them all back: %s\n",
			k.Bold(escape.Command(workspace.Command([]string{"undo"}, "", []string{folder.Path}))))
	}
	return nil
}

const skippedList = "skipped"

// refresh reloads the folder and its tasks, since one change can fix or cause many findings.
func (k *walk) refresh() (err error) {
	k.folder, err = k.workspace.Load(k.folder.Target)
	if err != nil {
		return err
	}
	k.queue, err = agenda.Of(k.workspace, k.folder)
	k.dropPassed()
	turns := map[string]int{}
	for i, key := range k.skippedBefore {
		turns[key] = i + 1
	}
	slices.SortStableFunc(k.queue, func(a, b agenda.Task) int { return turns[a.Key()] - turns[b.Key()] })
	return err
}

func (k *walk) dropPassed() {
	k.queue = slices.DeleteFunc(k.queue, func(task agenda.Task) bool {
		return slices.Contains(k.passed, task.Key()) || task.Note != nil && k.skippedRules[task.Findings[0].Rule]
	})
}

// offer shows a task and handles keys until the task is settled. If a step is rejected, it prints
// the error and asks again.
func (k *walk) offer(c *card, limit int) error {
	for !c.settled {
		k.show(c, limit)
		action, err := k.Ask(k.Palette, k.actions(c))
		if err != nil {
			return err
		}
		if err := action.Do(); err != nil && !errors.Is(err, io.EOF) {
			fmt.Fprintln(k, k.Severity(lint.Error, escape.Text(err.Error())))
		}
	}
	return k.refresh()
}

func (k *walk) actions(c *card) (actions []terminal.KeyBinding) {
	add := func(offered bool, key byte, label string, do func() error) {
		if offered {
			actions = append(actions, terminal.KeyBinding{Key: key, Label: label, Do: do})
		}
	}
	hasStep := len(c.Proposals) > 0
	finding := c.Findings[0]
	isSure := hasStep && !c.proposal().Draft
	add(isSure, 'y', "apply", func() error { return k.write(c, c.proposal().Step) })
	// A draft is applied only after its change has been shown, whether or not it has words to edit.
	needsWords := hasStep && hasWords(c.proposal().Step)
	add(hasStep && !isSure && needsWords, 'w', "word it and apply", func() error { return k.word(c) })
	add(hasStep && !isSure && !needsWords, 'y', "see the change and apply", func() error { return k.word(c) })
	for i := range c.Proposals {
		add(len(c.Proposals) > 1 && i != c.chosen, byte('1'+i), "", func() error { c.chosen = i; return nil })
	}
	isFile := c.Note != nil && !c.Note.Missing
	add(isFile, 'e', "edit", func() error { c.settled = true; return k.Edit(k.folder.Join(c.Note.Path).Abs()) })
	add(isFile && edit.Obstacle(c.Note) == nil && c.Note.Kind != memory.ConflictCopy, 'i', "keep as it is",
		func() error { return k.write(c, keepStep(finding)) })
	add(true, 's', "skip", func() error { k.skip(c, c.Task); return nil })
	add(c.Note != nil, 'r', "skip the rule", func() error {
		k.skip(c, slices.DeleteFunc(slices.Clone(k.queue), func(task agenda.Task) bool {
			return task.Note == nil || task.Findings[0].Rule != finding.Rule
		})...)
		k.skippedRules[finding.Rule] = true
		return nil
	})
	add(len(k.applied) > 0, 'u', "undo", func() error { return k.undo(c) })
	return actions
}

func (k *walk) skip(c *card, tasks ...agenda.Task) {
	const mostRemembered = 20_000
	for _, task := range tasks {
		k.skippedBefore = append(k.skippedBefore, task.Key())
	}
	k.skippedBefore = k.skippedBefore[max(0, len(k.skippedBefore)-mostRemembered):]
	k.passed = append(k.passed, c.Key())
	c.settled = true
	k.skipped++
}

// keepStep returns the step that ignores a finding: on one line if the finding is about a place
// in the body, and else in the whole file.
func keepStep(finding report.Finding) plan.Step {
	file, offset := finding.File, finding.Span.Start
	step := plan.Keep{Note: file.Path, Rule: finding.Rule}
	inBody := offset >= file.Frontmatter.End && !file.InFence(offset)
	if inBody && finding.Subject != "" && !finding.Of().Traits.Has(lint.WholeFile) {
		step.At.Line = finding.Start().Line
	}
	return step
}

// write applies a step to the current state of the folder. It holds the lock only while doing so.
func (k *walk) write(c *card, step plan.Step) error {
	if err := k.workspace.Journal(k.folder.Target).Lock(); err != nil {
		return err
	}
	defer k.workspace.Unlock()
	folder, err := k.workspace.Load(k.folder.Target)
	if err != nil {
		return err
	}
	if c.Note != nil {
		now := folder.Model.At(c.Note.Path)
		if now == nil || now.Source() != c.Note.Source() {
			c.settled = true
			return errors.New(c.Note.Path + " has changed since it was shown, so nothing was done")
		}
	}
	change, err := changes.Prepare(k.workspace, folder, step)
	if err == nil {
		err = change.WriteInGroup("tidy", k.group)
	}
	if err != nil {
		return err
	}
	for _, line := range change.Account {
		fmt.Fprintln(k, k.Good(escape.Text(line)))
	}
	k.passed = append(k.passed, c.Key())
	c.settled = true
	if len(change.Writes) > 0 {
		k.applied = append(k.applied, c.Key())
	}
	return nil
}

func (k *walk) undo(c *card) error {
	_, err := changes.Undo(k.workspace, k.folder.Target, store.UndoOptions{Changes: 1, LastOfGroup: k.group})
	if err != nil {
		return err
	}
	last := k.applied[len(k.applied)-1]
	k.applied = k.applied[:len(k.applied)-1]
	k.passed = slices.DeleteFunc(k.passed, func(key string) bool {
		return key == last
	})
	c.settled = true
	fmt.Fprintln(k, "Undid the last change.")
	return nil
}
