package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// applyHelp lists every step and its keys. The skill sends Claude here to look them up.
const applyHelp = `Carry out a plan as one change, which one undo takes back.
FILE is YAML or JSON; - reads standard input.

  version: 1
  folder: .claude/memory
  steps:
    - set: oven
      description: "The oven is lit at four: never later"
    - retire: old-prices
      by: prices

folder is optional. Each step sees the folder as the steps before it left it. NOTE is a path in the folder, a file
stem or a name. Put a value in double quotes if it holds a colon or a #. Keys in brackets are optional.

  replace: NOTE   old, new                  change text that occurs exactly once; NOTE may be MEMORY.md
  set: NOTE       [description] [type]      write the note's header
                  [title] [hook]            write its entry's link text, and the summary after the link
  link: NOTE      to                        add a link to another note
  mv: NOTE        to                        rename or move; links and entries follow
  merge: NOTE     into                      append to another note, and remove this one
  retire: NOTE    [by]                      move to archive/ and remove its entries; by names its replacement
  rm: NOTE        [unlink]                  delete; unlink: true turns the links to it into plain text
  split: NOTE     [description] [parts]     start a new note at each part; a part has at, [name], [description]
  keep: NOTE      rule, [at] [reason]       write an ignore comment, for the file or for one line
  hub: NAME       [notes] or [section]      move those notes' entries, or that section of the index, into a hub
                  [description]
  fix: safe                                 apply the safe fixes; "fix: unsafe" applies all
  fit: true                                 list every note, and make a full index fit

at is the text that exactly one line begins with, or a line number.`

func newApplyCommand(c *console) *cobra.Command {
	return newReshapeCommand(c, &cobra.Command{
		Long: applyHelp,
		Use:  "apply FILE [PATH]", Short: "Carry out a plan as one change; - reads standard input", Args: takes(1, 2),
		Example: "  mnemolint apply --diff plan.yaml\n  mnemolint apply plan.yaml",
	}, runApply)
}

func runApply(r *reshaping, args []string) error {
	name := args[0]
	paths := args[1:]
	steps, err := readPlan(r.in, name)
	if name == "-" {
		name = "the plan"
	}
	if err != nil {
		// The error may quote the plan. Load the folders, so that their secrets can be masked in the message.
		targets, _ := r.workspace.Find(paths)
		for _, target := range targets {
			_, _ = r.workspace.Load(target)
		}
		return fmt.Errorf("%s: %w", name, err)
	}
	for _, notice := range steps.Notices {
		r.notice(name + ": " + notice)
	}
	if len(paths) == 0 && steps.Folder != "" {
		paths = []string{filepath.FromSlash(steps.Folder)}
	}
	r.workspace.Brief = true
	folder, err := r.loadFolder(paths)
	if err != nil {
		return err
	}
	progress := newProgress(r.err)
	linter := folder.Linter
	linter.AfterBatch = func(i int, _, _ *memory.Folder) {
		progress.show("step", i, len(steps.Steps), plan.Verb(steps.Steps[i]))
	}
	// The steps run one after another, so the folder as it was can be checked meanwhile.
	counter := folder.Linter
	counter.MessagesOnly = true
	var before []lint.Finding
	var counting errgroup.Group
	counting.Go(func() (err error) {
		before, err = counter.Run(folder.Model)
		return err
	})
	change, err := changes.Prepare(r.workspace, folder.With(linter), steps.Steps...)
	beforeErr := counting.Wait()
	progress.clear()
	refusal, named := errors.AsType[*lint.StepError](err)
	if named {
		return fmt.Errorf("%s: step %d, line %d: %w", name, refusal.Index+1, steps.Lines[refusal.Index], err)
	}
	if err != nil {
		return err
	}
	after, afterErr := counter.Run(change.After)
	err = cmp.Or(beforeErr, afterErr, r.workspace.Git.Err())
	if err != nil {
		return err
	}
	change.Account = append(change.Account, stillSeveralFacts(steps.Steps, change, after)...)
	counts := fmt.Sprintf("%s changed. Findings before: %s; after: %s.",
		wording.Count(len(change.Writes), "file"), countBySeverity(before), countBySeverity(after))
	r.command += fmt.Sprintf(" (%s)", wording.Count(len(steps.Steps), "step"))
	if r.diff {
		// The counts come first, since Claude sees only the start of a long output.
		r.notice(counts)
		return r.finish(change)
	}
	err = r.finish(change)
	if err != nil {
		return err
	}
	fmt.Fprintln(r.out, counts)
	return nil
}

func readPlan(stdin io.Reader, name string) (*plan.Plan, error) {
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, errors.Unwrap(err)
		}
		defer func() { _ = file.Close() }()
		stdin = file
	}
	content, err := io.ReadAll(io.LimitReader(stdin, plan.MaxSize+1))
	if err != nil {
		return nil, err
	}
	return plan.Parse(content)
}

// countBySeverity formats a count of findings, such as "5 (1 error, 2 warnings)".
func countBySeverity(findings []lint.Finding) string {
	counts := map[lint.Severity]int{}
	for _, finding := range findings {
		counts[finding.Severity]++
	}
	return fmt.Sprintf("%s (%s, %s)", wording.Number(len(findings)),
		wording.Count(counts[lint.Error], "error"), wording.Count(counts[lint.Warning], "warning"))
}

// stillSeveralFacts returns a line for each note that the plan split or created and that still
// has a note-multi-fact finding.
func stillSeveralFacts(steps []plan.Step, change *changes.Pending, findings []lint.Finding) []string {
	isPart := map[*memory.File]bool{}
	for _, step := range steps {
		split, isSplit := step.(plan.Split)
		if !isSplit {
			continue
		}
		note, err := change.After.Note(split.Note)
		if err != nil {
			continue
		}
		isPart[note] = true
		for _, linking := range change.After.Backlinks(note) {
			if change.Folder.Model.At(linking.Path) == nil {
				isPart[linking] = true
			}
		}
	}
	var lines []string
	for _, finding := range findings {
		if finding.Rule == "note-multi-fact" && isPart[finding.File] {
			lines = append(lines, finding.File.Path+" may still hold more than one fact (note-multi-fact).")
		}
	}
	return lines
}
