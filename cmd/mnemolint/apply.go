package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

func newApplyCommand(c *console) *cobra.Command {
	return newReshapeCommand(c, &cobra.Command{
		Use: "apply FILE [PATH]", Short: "Carry out a plan as one change; - reads standard input", Args: takes(1, 2), GroupID: cureGroup,
		Example: "  mnemolint apply --diff plan.yaml\n  mnemolint apply plan.yaml",
	}, runApply)
}

func runApply(r *reshaping, args []string) error {
	name, paths := args[0], args[1:]
	steps, err := readPlan(r.in, name)
	if name == "-" {
		name = "the plan"
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if len(paths) == 0 && steps.Folder != "" {
		paths = []string{filepath.FromSlash(steps.Folder)}
	}
	r.workspace.Brief = true
	folder, err := loadOneFolder(r.console, r.workspace, paths)
	if err != nil {
		return err
	}
	progress, linter := newProgress(r.err), folder.Linter
	linter.AfterStep = func(i int, _, _ *memory.Folder) {
		progress.show("step", i, len(steps.Steps), plan.Verb(steps.Steps[i]))
	}
	change, err := changes.Prepare(r.workspace, folder.With(linter), steps.Steps...)
	progress.clear()
	if refusal, named := errors.AsType[*lint.StepError](err); named {
		return fmt.Errorf("%s: step %d, line %d: %w", name, refusal.Index+1, steps.Lines[refusal.Index], err)
	} else if err != nil {
		return err
	}
	counts, err := countFindings(r.workspace, folder, change)
	if err != nil {
		return err
	}
	r.command += fmt.Sprintf(" (%s)", wording.Count(len(steps.Steps), "step"))
	if err := r.finish(change); err != nil {
		return err
	}
	if r.diff {
		r.notice(counts)
	} else {
		fmt.Fprintln(r.out, counts)
	}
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

// countFindings says how many files a change touches, and how many findings there are before and after it.
func countFindings(w *workspace.Workspace, folder *workspace.Loaded, change *changes.Pending) (string, error) {
	var counts []string
	for _, state := range []*memory.Folder{folder.Model, change.After} {
		findings, err := folder.Linter.Run(state)
		if err != nil {
			return "", err
		}
		bySeverity := map[lint.Severity]int{}
		for _, finding := range findings {
			bySeverity[finding.Severity]++
		}
		counts = append(counts, fmt.Sprintf("%s (%s, %s)", wording.Number(len(findings)), wording.Count(bySeverity[lint.Error], "error"), wording.Count(bySeverity[lint.Warning], "warning")))
	}
	return fmt.Sprintf("%s changed. Findings before: %s; after: %s.", wording.Count(len(change.Writes), "file"), counts[0], counts[1]), w.Git.Err()
}
