package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/audit"
	"mnemolint/cmd/mnemolint/internal/audit/html"
	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

type auditFlags struct {
	sharedFlags
	format, html string
	all          bool
}

func newAuditCommand(c *console) *cobra.Command {
	var f auditFlags
	command := &cobra.Command{
		Use:     "audit [PATH...]",
		Short:   "Summarise a folder's health, and say what to fix first",
		Example: "  mnemolint audit\n  mnemolint audit --all --html audit.html",
		RunE: func(_ *cobra.Command, paths []string) error {
			if f.all && len(paths) > 0 {
				return errors.New("--all cannot be combined with a PATH")
			}
			return runAudit(c, f, paths)
		},
	}
	command.Flags().BoolVar(&f.all, "all", false, "one row for each folder that Claude Code keeps for this user")
	command.Flags().StringVar(&f.html, "html", "", "also write the audit to `FILE`, as one page that needs no network")
	addChoice(command, &f.format, "format", "text", "output format", "text", "json")
	f.addConfig(command)
	f.addColor(command)
	return command
}

func runAudit(c *console, flags auditFlags, paths []string) error {
	w, err := flags.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	w.Thorough = true
	if flags.html != "" {
		if err := html.MayWrite(w.Abs(flags.html)); err != nil {
			return fmt.Errorf("cannot write %s: %w", flags.html, err)
		}
	}
	result := audit.New()
	if flags.all {
		err = flags.auditAll(c, w, result)
	} else {
		var folders []*workspace.Loaded
		folders, err = loadFolders(c, w, paths)
		for _, folder := range folders {
			health := flags.examine(w, folder)
			health.Remarks = append(health.Remarks, audit.RemarkIfMemoryIsOff(audit.ProjectOf(w, folder.Target))...)
			result.Folders = append(result.Folders, health)
		}
		if err != nil && len(paths) == 0 {
			for _, remark := range audit.RemarkIfMemoryIsOff(claude.CurrentProject(w.Dir)) {
				c.notice(remark.Message)
			}
		}
	}
	err = cmp.Or(err, w.Git.Err())
	switch {
	case err != nil:
		return err
	case flags.format == "json":
		err = escape.JSON(c.out, result)
	case flags.all:
		result.WriteTable(c.out, flags.palette())
	default:
		result.WriteScreens(c.out, flags.palette())
	}
	if err != nil || flags.html == "" {
		return err
	}
	if err := html.Write(w.Abs(flags.html), result); err != nil {
		return fmt.Errorf("cannot write %s: %w", flags.html, err)
	}
	c.notice("wrote " + flags.html)
	return nil
}

func (f *auditFlags) examine(w *workspace.Workspace, folder *workspace.Loaded) *audit.Health {
	return audit.Examine(w, folder, func(flags string) string {
		return f.checkCommand(strings.Fields(flags), folder.Path)
	})
}

func (f *auditFlags) auditAll(c *console, w *workspace.Workspace, result *audit.Audit) error {
	progress := newProgress(c.err)
	defer progress.clear()
	survey := audit.TakeSurvey(w, func(done, total int, name string) { progress.show("searching", done, total, name) })
	result.Remarks = append(result.Remarks, survey.Remarks...)
	var folders []*workspace.Loaded
	for i, found := range survey.Folders {
		progress.show("auditing", i, len(survey.Folders), found.Abs())
		folder, err := w.Load(found.Target)
		if err != nil {
			result.Remarks = append(result.Remarks, audit.Remark{
				Kind:    "not-audited",
				Message: fmt.Sprintf("%s is left out: %v", w.Display(found.Abs()), err),
				Certain: true,
			})
			continue
		}
		health := f.examine(w, folder)
		health.Owner = found.Owner
		health.Remarks = append(health.Remarks, found.Remarks...)
		result.Folders = append(result.Folders, health)
		folders = append(folders, folder)
	}
	result.DropFinishedRescues(folders)
	result.RemarkOnRepeats(folders)
	result.SortWorstFirst()
	if len(result.Folders) > 0 {
		return nil
	}
	progress.clear()
	for _, remark := range result.Remarks {
		c.notice(remark.Message)
	}
	return fmt.Errorf("no memory folder to audit in %s or in the projects that it knows", claude.ConfigDir())
}
