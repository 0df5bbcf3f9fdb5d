package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint"
)

type checkFlags struct {
	sharedFlags
	format, failOn                   string
	selected, ignored                []string
	fix, diff, unsafe                bool
	tracked, staged                  bool
	newFrom, baseline, writeBaseline string
	verbose                          bool
}

func newCheckCommand(c *console) *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:     "check [PATH...]",
		Short:   "Lint memory folders",
		Example: "  mnemolint check --fix\n  mnemolint check --staged --new-from HEAD",
		Args:    cobra.ArbitraryArgs,
		Version: currentVersion(),
		RunE: func(command *cobra.Command, paths []string) error {
			if err := f.validate(command); err != nil {
				return err
			}
			return runCheck(c, f, paths)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	addChoice(command, &f.format, "format", "text", "output format", report.Formats()...)
	addChoice(command, &f.failOn, "fail-on", "", "lowest severity that gives exit 1, warning by default", "error",
		"warning", "info", "never")
	flags.StringSliceVar(&f.selected, "select", nil, "run only these `RULES`, with commas; index-* works")
	flags.StringSliceVar(&f.ignored, "ignore", nil, "do not run these `RULES`")
	flags.BoolVar(&f.fix, "fix", false, "apply the safe fixes")
	flags.BoolVar(&f.diff, "diff", false, "print the fixes as a patch, and write nothing")
	flags.BoolVar(&f.unsafe, "unsafe-fixes", false, "include the fixes that remove text")
	flags.BoolVar(&f.tracked, "tracked", false, "see only files that git tracks or has staged, as they are on disk")
	flags.BoolVar(&f.staged, "staged", false, "see the files as they are in git's staging area")
	flags.StringVar(&f.newFrom, "new-from", "", "report only findings that the folder did not have at `REV`")
	flags.StringVar(&f.baseline, "baseline", "", "hide the findings recorded in `FILE`")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "record today's findings in `FILE`, and exit 0")
	f.addConfig(command)
	f.addColor(command)
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print findings only: no summary and no notices")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "show every finding, and which folders and configs are used")
	complete(command, "select", completeRules)
	complete(command, "ignore", completeRules)
	return command
}

func (f *checkFlags) validate(command *cobra.Command) error {
	// An unset variable in a script must not silently turn a filter off.
	for _, name := range []string{"new-from", "baseline", "write-baseline", "config"} {
		flag := command.Flags().Lookup(name)
		if flag.Changed && flag.Value.String() == "" {
			return errors.New("--" + name + " was given an empty value")
		}
	}
	for _, names := range [][]string{f.selected, f.ignored} {
		for i, name := range names {
			names[i] = strings.TrimSpace(name)
		}
	}
	switch {
	case f.staged && f.fix:
		return errors.New("--fix cannot change git's staging area; use --tracked --fix, then git add")
	case f.staged && f.tracked:
		return errors.New("--staged and --tracked are two views of the files; choose one")
	case f.diff && f.writeBaseline != "":
		return errors.New("--diff writes nothing, so it cannot go with --write-baseline")
	}
	return nil
}

// threshold returns the severity given by --fail-on, or zero.
func (f *checkFlags) threshold() lint.Severity {
	// Parsing cannot fail, since the flag accepts only valid values. An unset flag gives zero.
	threshold, _ := lint.ParseThreshold(f.failOn)
	return threshold
}

// unfolded reports whether text output is to show every finding.
func (f *checkFlags) unfolded() bool { return f.verbose || len(f.selected) > 0 }

// showsAllAdvice reports whether the output includes the help text of every finding. If so, it is computed up front.
func (f *checkFlags) showsAllAdvice() bool {
	return !f.diff && f.format != "short" && (f.format != "text" || f.unfolded())
}
