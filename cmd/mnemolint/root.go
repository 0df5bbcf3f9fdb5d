package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mnemolint/lint"
)

func newRootCommand(c *console) *cobra.Command {
	root := newCheckCommand(c)
	root.Use = "mnemolint [PATH...]"
	root.Long = `mnemolint checks Claude Code's memory folders: that each note has a valid type,
holds one fact, links to another note, and is listed in MEMORY.md.

With no command it runs "check". With no PATH it takes the config's paths, else
the folders beneath the working directory, else Claude Code's own folder for
this project.

Exit codes: 0 nothing at or above --fail-on, 1 findings, 2 it could not do the job.`
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetIn(c.in)
	root.SetOut(c.out)
	root.SetErr(c.err)
	root.SetVersionTemplate("mnemolint {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	// Beside subcommands, cobra would offer no paths.
	root.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	root.PreRunE = rejectMistypedCommand
	root.AddCommand(newCheckCommand(c), newAuditCommand(c), newGraphCommand(c), newRulesCommand(c), newHookCommand(c))
	return root
}

func explainFlagError(command *cobra.Command, err error) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown {
		return err
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	if short := unknown.GetSpecifiedShortnames(); short != "" {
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
	if _, err := os.Lstat(args[0]); err != nil && near {
		return fmt.Errorf("%q is neither a path nor a command; did you mean %q?", args[0], nearest)
	}
	return nil
}
