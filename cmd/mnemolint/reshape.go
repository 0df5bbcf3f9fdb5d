package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/patch"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// reshapeFlags are those of every command that reshapes a folder.
type reshapeFlags struct {
	sharedFlags
	diff bool
}

const reshapeGroup = "reshape"

// reshaping is one run of such a command.
type reshaping struct {
	*console
	reshapeFlags
	workspace *workspace.Workspace
	// command is what undo will call it.
	command string
}

// newReshapeCommand gives a command the flags and the completion that all of its kind have.
func newReshapeCommand(c *console, command *cobra.Command, run func(r *reshaping, args []string) error) *cobra.Command {
	r := &reshaping{console: c}
	command.GroupID = reshapeGroup
	command.Flags().BoolVar(&r.diff, "diff", false, "print the change as a patch, and write nothing")
	r.addConfig(command)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if r.workspace, err = r.sharedFlags.workspace(c); err != nil {
			return err
		}
		defer r.workspace.Git.Close()
		r.command = strings.Join(append([]string{command.Name()}, args...), " ")
		return run(r, args)
	}
	return command
}

// onNotes finds the folder of the first name and the notes in it, and carries out what act makes of them.
func (r *reshaping) onNotes(names []string, act func(folder *workspace.Loaded, notes []*memory.File) (*edit.Reshaping, error)) error {
	folder, first, err := r.workspace.FolderOfNote(names[0])
	if err != nil {
		return err
	}
	notes := []*memory.File{first}
	for _, name := range names[1:] {
		note, err := r.workspace.NoteIn(folder, name)
		if err != nil {
			return err
		}
		notes = append(notes, note)
	}
	result, err := act(folder, notes)
	if err != nil {
		return err
	}
	return r.carryOut(folder, result, first)
}

func (r *reshaping) carryOut(folder *workspace.Loaded, result *edit.Reshaping, like *memory.File) error {
	plan, err := r.workspace.PlanReshaping(folder, result, like)
	if err == nil && !r.diff {
		err = r.workspace.Apply(plan, r.command)
	}
	if err != nil {
		return err
	}
	return r.tell(plan)
}

// tell prints the account of a plan, or with --diff its patch. Half a patch would lose text, so a secret withholds all of it.
func (r *reshaping) tell(plan *workspace.Plan) error {
	if !r.diff {
		for _, line := range plan.Account {
			fmt.Fprintln(r.out, escape.Path(line))
		}
		return nil
	}
	var whole strings.Builder
	base := patch.Base(r.workspace.Dir, []*workspace.Plan{plan})
	for _, write := range plan.Writes {
		text, err := patch.Of(base, plan, write)
		if err != nil {
			return fmt.Errorf("the patch is withheld: %s: %w", r.workspace.Display(write.Path), err)
		}
		whole.WriteString(text)
	}
	fmt.Fprint(r.out, whole.String())
	if base != r.workspace.Dir {
		r.notice("the paths in the patch are relative to " + base)
	}
	return nil
}

// completeNotes offers, for the first count arguments, the stems of the notes that a bare run finds.
func completeNotes(count int) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		w, err := workspace.New("", func(string) {})
		if err != nil || len(args) >= count {
			return nil, cobra.ShellCompDirectiveDefault
		}
		var names []cobra.Completion
		targets, _ := w.Find(nil)
		for _, target := range targets {
			folder, err := w.Load(target)
			if err != nil {
				continue
			}
			for _, note := range folder.Model.Notes {
				name := note.Stem()
				if len(targets) > 1 || len(folder.Model.Find(name)) > 1 {
					name = folder.Show(note.Path)
				}
				if strings.HasPrefix(name, typed) && escape.Text(name) == name {
					names = append(names, cobra.CompletionWithDesc(name, escape.Text(wording.Shorten(report.Description(note), 60))))
				}
			}
		}
		if names == nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

// takes is cobra.RangeArgs with a message that shows the usage.
func takes(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("usage: mnemolint %s", command.Use)
		}
		return nil
	}
}
