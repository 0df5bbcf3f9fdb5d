package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/patch"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/plan"
)

// reshapeFlags are the flags of every command that changes a folder.
type reshapeFlags struct {
	sharedFlags
	diff bool
}

// reshaping is one run of a command that changes a folder.
type reshaping struct {
	*console
	reshapeFlags
	workspace *workspace.Workspace
	// command is the name that "undo --list" will show for the change.
	command string
}

// newReshapeCommand adds the flags and setup that all commands that change a folder share.
func newReshapeCommand(c *console, command *cobra.Command, run func(r *reshaping, args []string) error) *cobra.Command {
	r := &reshaping{console: c}
	// A later --diff=false cannot turn this off, so permission to run "apply --diff" never allows a write.
	command.Flags().BoolFunc("diff", "print the change as a patch, and write nothing", func(value string) error {
		set, err := strconv.ParseBool(value)
		r.diff = r.diff || set
		return err
	})
	r.addConfig(command)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		r.workspace, err = r.sharedFlags.workspace(c)
		if err != nil {
			return err
		}
		defer r.workspace.Close()

		r.command = strings.Join(append([]string{command.Name()}, args...), " ")
		return r.workspace.WithoutSecrets(run(r, args))
	}
	return command
}

// lock takes the locks of some folders, unless the command only prints a patch.
func (r *reshaping) lock(targets ...workspace.Target) {
	if !r.diff {
		r.workspace.LockFolders(targets...)
	}
}

// loadFolder locks and loads the one folder that paths select.
func (r *reshaping) loadFolder(paths []string) (*workspace.Loaded, error) {
	if r.diff {
		return loadOneFolder(r.console, r.workspace, paths)
	}
	folders, err := lockAndLoadFolders(r.console, r.workspace, paths)
	if err != nil {
		return nil, err
	}
	return onlyFolder(folders)
}

// onNotes resolves note names within the folder of the first one, builds a step from their paths, and applies it.
func (r *reshaping) onNotes(
	names []string, step func(folder *workspace.Loaded, paths []string) (plan.Step, error),
) error {
	targets, err := r.workspace.FindAroundNote(names[0])
	if err != nil {
		return err
	}
	r.lock(targets...)
	folder, first, err := r.workspace.FolderOfNote(targets, names[0])
	if err != nil {
		return err
	}
	paths := []string{first.Path}
	for _, name := range names[1:] {
		note, err := r.workspace.NoteIn(folder, name)
		if err != nil {
			return err
		}
		paths = append(paths, note.Path)
	}
	made, err := step(folder, paths)
	if err != nil {
		return err
	}
	return r.carryOut(folder, made)
}

// newNoteCommand makes a command whose arguments are all notes.
func newNoteCommand(
	c *console, command *cobra.Command, notes int, step func(paths []string) (plan.Step, error),
) *cobra.Command {
	command.Args = takes(notes, notes)
	command.ValidArgsFunction = completeNotes(notes)
	return newReshapeCommand(c, command, func(r *reshaping, args []string) error {
		return r.onNotes(args, func(_ *workspace.Loaded, paths []string) (plan.Step, error) { return step(paths) })
	})
}

func (r *reshaping) carryOut(folder *workspace.Loaded, steps ...plan.Step) error {
	change, err := changes.Prepare(r.workspace, folder, steps...)
	if err != nil {
		return err
	}
	return r.finish(change)
}

// finish writes a change and prints its summary. With --diff it only prints the patch.
func (r *reshaping) finish(change *changes.Pending) error {
	if !r.diff {
		if err := change.Write(r.command); err != nil {
			return err
		}
	}
	return r.tell(change)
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

// tell prints the summary of a change, or with --diff its patch. A secret withholds the whole patch, since applying
// part of one would lose text.
func (r *reshaping) tell(change *changes.Pending) error {
	if !r.diff {
		for _, line := range change.Account {
			fmt.Fprintln(r.out, escape.Path(line))
		}
		return nil
	}
	var whole strings.Builder
	base := patch.Base(r.workspace.Dir, []*changes.Pending{change})
	for _, write := range change.Writes {
		text, err := patch.Of(base, change, write)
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
