package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/agenda"
	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/plan"
)

// agendaFlags are the flags that plan and tidy share.
type agendaFlags struct {
	sharedFlags
	selected []string
	limit    int
}

func (f *agendaFlags) addTo(command *cobra.Command) {
	command.Args = takes(0, 1)
	command.Flags().IntVar(&f.limit, "limit", 20, "take the `N` tasks that matter most; 0 for all")
	command.Flags().StringSliceVar(&f.selected, "select", nil, "take only the findings of these `RULES`, with commas")
	complete(command, "select", completeRules)
	f.addConfig(command)
}

// onFolder runs do on the one folder that paths select.
func (f *agendaFlags) onFolder(
	c *console, paths []string, do func(*workspace.Workspace, *workspace.Loaded) error,
) error {
	w, err := f.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	if f.limit < 0 {
		return errors.New("--limit must be 0 or more")
	}
	if err := lint.CheckPatterns(w.Rules, f.selected); err != nil {
		return err
	}
	w.Thorough = true
	w.Select = f.selected
	f.limit = cmp.Or(f.limit, plan.MaxSteps/2)
	folder, err := loadOneFolder(c, w, paths)
	if err != nil {
		return err
	}
	return do(w, folder)
}

func newPlanCommand(c *console) *cobra.Command {
	var f agendaFlags
	command := &cobra.Command{
		Use: "plan [PATH]", Short: "Print a plan for the worst findings, to reword and apply",
		Example: "  mnemolint plan > plan.yaml\n  mnemolint plan --select note-unlinked --limit 0",
		RunE: func(command *cobra.Command, paths []string) error {
			return f.onFolder(c, paths, func(w *workspace.Workspace, folder *workspace.Loaded) error {
				tasks, err := agenda.Of(w, folder)
				if err != nil {
					return err
				}
				bounds := agenda.Bounds{Tasks: f.limit, Characters: claude.MaxOutput}
				if command.Flags().Changed("limit") {
					bounds.Characters = plan.MaxSize
				}
				all := []string{"plan", "--limit", "0"}
				if f.selected != nil {
					all = append(all, "--select", strings.Join(f.selected, ","))
				}
				agenda.WritePlan(c.out, folder, tasks, bounds, f.checkCommand(all, folder.Path))
				return nil
			})
		},
	}
	f.addTo(command)
	return command
}
