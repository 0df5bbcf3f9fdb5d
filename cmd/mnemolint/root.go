package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
)

// The help lists the commands in the order in which they are added.
func init() { cobra.EnableCommandSorting = false }

func newRootCommand(c *console) *cobra.Command {
	root := newCheckCommand(c)
	root.Use = "mnemolint [PATH...]"
	root.Long = `mnemolint checks Claude Code's memory folders: that each note has a valid type,
holds one fact, links to another note, and is listed in MEMORY.md.

With no command it runs "check". With no PATH it takes the config's paths, else
the folders beneath the working directory, else Claude Code's own folder for
this project.

Exit codes: 0 nothing at or above --fail-on, 1 findings, 2 the command failed.`
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetIn(c.in)
	root.SetOut(c.out)
	root.SetErr(c.err)
	root.SetVersionTemplate("mnemolint {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	// cobra does not complete file paths for a command that has subcommands, unless told to.
	root.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	root.PreRunE = rejectMistypedCommand
	addGroup(root, "Start here:",
		newCheckCommand(c), newAuditCommand(c), newFindCommand(c), newReviewCommand(c), newUndoCommand(c))
	addGroup(root, "Read a folder, or fix many findings at once:",
		newListCommand(c), newGraphCommand(c), newPlanCommand(c), newApplyCommand(c), newTidyCommand(c),
		newSnapshotCommand(c))
	addGroup(root, "Make one change (each takes --diff):",
		newSetCommand(c), newLinkCommand(c), newSplitCommand(c), newMergeCommand(c), newMoveCommand(c),
		newRetireCommand(c), newRemoveCommand(c), newHubCommand(c), newImportCommand(c))
	root.AddCommand(newRulesCommand(c), newHookCommand(c))
	return root
}

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// alwaysCommands are never read as paths. The other commands came later, so a script may use their names for folders.
var alwaysCommands = []string{"mnemolint", "check", "audit", "graph", "rules", "hook", "help", "completion"}

// meansCheck reports whether a word such as "hub" names a memory folder, not the command:
// there is such a folder, and the line reads as a check of paths that exist.
func meansCheck(command *cobra.Command, args []string) bool {
	if slices.Contains(alwaysCommands, command.Name()) {
		return false
	}
	if info, err := os.Stat(command.Name()); err != nil || !info.IsDir() {
		return false
	}
	w, err := workspace.New("", func(string) {})
	flags := newCheckCommand(new(console)).Flags()
	isMissing := func(name string) bool {
		return !vfs.Disk(w.Abs(name)).Exists()
	}
	if err != nil || flags.Parse(args) != nil || slices.ContainsFunc(flags.Args(), isMissing) {
		return false
	}
	targets, _ := w.Find([]string{command.Name()})
	return slices.ContainsFunc(targets, func(target workspace.Target) bool {
		_, beneath := vfs.Within(w.Abs(command.Name()), target.Abs())
		return beneath
	})
}

func explainFlagError(command *cobra.Command, err error) error {
	if command.Name() == "find" {
		const advice = "to look for words that start with a dash, put -- before them: mnemolint find -- --no-verify"
		return fmt.Errorf("%w; %s", nameNearestFlag(command, err), advice)
	}
	return nameNearestFlag(command, err)
}

func nameNearestFlag(command *cobra.Command, err error) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown {
		return err
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	short := unknown.GetSpecifiedShortnames()
	if short != "" {
		return lint.Unknown("flag", "-"+short, names)
	}
	return lint.Unknown("flag", "--"+unknown.GetSpecifiedName(), names)
}

// rejectMistypedCommand catches "mnemolint audti", which would otherwise be a missing path.
func rejectMistypedCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	nearest, near := lint.Nearest(args[0], names)
	_, err := os.Lstat(args[0])
	if err != nil && near {
		return fmt.Errorf("%q is neither a path nor a command; did you mean %q?", args[0], nearest)
	}
	return nil
}
