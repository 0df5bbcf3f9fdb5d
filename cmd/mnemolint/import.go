package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/plan"
)

func newImportCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use: "import SOURCE... [--into PATH]", Short: "Copy notes, or a whole folder, from another project",
		Args: takes(1, math.MaxInt),
		Example: "  mnemolint import ../shop/.claude/memory/flour-supplier.md\n  mnemolint import " +
			"~/.claude/projects/-home-me-old-name/memory",
	}
	into := command.Flags().String("into", "", "import into the folder at `PATH`, instead of this project's")
	return newReshapeCommand(c, command, func(r *reshaping, sources []string) error {
		target, err := r.workspace.FindImportTarget(*into)
		if err != nil {
			return err
		}
		// The sources are only read and not locked, so two imports in opposite directions cannot deadlock.
		r.lock(target)
		folder, err := r.workspace.Load(target)
		if err != nil {
			return err
		}

		loaded, err := loadFolders(c, r.workspace, sources)
		if err != nil {
			return err
		}
		var steps []plan.Step
		for _, source := range loaded {
			step, err := importFrom(r.workspace, source, sources)
			if err == nil && source.RealPath(".") == folder.RealPath(".") {
				err = fmt.Errorf("%s is the folder itself; name another with --into", source.Path)
			}
			if err != nil {
				return err
			}
			steps = append(steps, step)
		}
		return r.carryOut(folder, steps...)
	})
}

// importFrom returns the step that imports the named notes of a folder, or all its notes if a directory was named.
func importFrom(w *workspace.Workspace, source *workspace.Loaded, named []string) (plan.Step, error) {
	step := plan.Import{From: source.Model, Path: source.Path}
	for _, name := range named {
		inner, inside := source.Inner(w.Abs(name))
		if inside && inner == "." {
			step.Notes = nil
			break
		}
		if !inside {
			continue
		}
		count := len(step.Notes)
		for _, note := range source.Model.Notes {
			if note.Path == inner || strings.HasPrefix(note.Path, inner+"/") {
				step.Notes = append(step.Notes, note.Path)
			}
		}
		if len(step.Notes) == count {
			return nil, fmt.Errorf("%s is not a note in %s", name, source.Path)
		}
	}
	step.Ignored = source.Linter.Repository.Ignores
	return step, nil
}
