package main

import (
	"os"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/plan"
)

func (k *check) print(paths []string) error {
	options := report.Options{
		Palette: k.palette(), Unfolded: k.unfolded(), Quiet: k.quiet || len(k.report.Folders) == 0,
	}
	if k.format == "text" {
		k.advise(&options, paths)
	}
	err := k.report.Write(k.out, k.format, options)
	if k.format != "text" {
		if len(k.report.Fixed) > 0 {
			k.notice("fixed " + report.Tally(k.report.Fixed))
		}
		hidden := k.report.Hidden()
		if hidden != "" {
			k.notice(hidden)
		}
	}
	return err
}

// advise fills in what text output needs to suggest the next step.
func (k *check) advise(options *report.Options, paths []string) {
	// Suggested commands name whole folders, since a git hook may have passed dozens of files.
	options.Named = k.namedFiles(paths)
	if options.Named != nil || len(paths) > len(k.report.Folders) {
		paths = nil
		for _, folder := range k.report.Folders {
			paths = append(paths, folder.Path)
		}
	}
	options.Command = func(flags ...string) string {
		if len(flags) == 0 || flags[0] == "--fix" || flags[0] == "--diff" {
			flags = slices.Concat(flags, k.narrowing())
		}
		return k.checkCommand(flags, paths...)
	}
	options.FailOn = k.threshold()
	options.StepCommand = k.stepCommand(len(paths) == 0)
	options.Cure = func(command string, folder *report.Origin) string {
		words := []string{command}
		if len(k.selected) > 0 {
			words = append(words, "--select", strings.Join(k.selected, ","))
		}
		if len(paths) == 0 && len(k.report.Folders) == 1 {
			return k.checkCommand(words)
		}
		return k.checkCommand(words, folder.Path)
	}
	if len(k.report.Findings) == 0 || options.Quiet {
		return
	}
	file := k.workspace.UnusedBaseline(k.report.Folders[0].Loaded)
	if file != "" {
		options.UnusedBaseline = k.workspace.Display(file)
	}
	if len(report.WithFix(k.report.Findings, "safe")) > 0 {
		options.Fixable = k.countFixes()
		newFixes := len(report.WithFix(k.report.Findings, "safe"))
		options.FixChangesOldNotes = k.report.Old > 0 && options.Fixable > 2*newFixes+1
	}
}

// narrowing returns the flags that limit a suggested --fix to the rules and files of this run.
func (k *check) narrowing() []string {
	var flags []string
	if len(k.selected) > 0 {
		flags = append(flags, "--select", strings.Join(k.selected, ","))
	}
	if len(k.ignored) > 0 {
		flags = append(flags, "--ignore", strings.Join(k.ignored, ","))
	}
	if k.tracked || k.staged {
		flags = append(flags, "--tracked")
	}
	return flags
}

// countFixes returns how many findings --fix would fix. It applies the fixes in memory, since one fix may reveal
// another finding, or fix one that the baseline hides.
func (k *check) countFixes() (count int) {
	for _, folder := range k.report.Folders {
		quick := folder.Only(func(rule lint.Rule) bool { return !rule.Traits.Has(lint.Slow) })
		repair, err := quick.Linter.Apply(folder.Model, plan.Fix{})
		if err == nil {
			count += len(repair.Fixed)
		}
	}
	return count
}

// namedFiles returns a filter that keeps the findings in the named files. It returns nil if any path is a directory.
func (k *check) namedFiles(paths []string) func(report.Finding) bool {
	named := map[string]bool{}
	for _, name := range paths {
		abs := k.workspace.Abs(name)
		info, err := os.Stat(abs)
		if err != nil || info.IsDir() {
			return nil
		}
		for _, folder := range k.report.Folders {
			inner, inside := folder.Inner(abs)
			if inside {
				named[folder.Show(inner)] = true
			}
		}
	}
	if len(named) == 0 {
		return nil
	}
	return func(finding report.Finding) bool { return named[finding.Path] }
}

// stepCommand returns the function that writes a step as a command. Where a run with no PATH finds the folder,
// the command names each note by its stem, if that can mean no other note.
func (k *check) stepCommand(isBareRun bool) func(*report.Origin, plan.Step) []string {
	return func(folder *report.Origin, step plan.Step) []string {
		if !isBareRun && folder.Path != "." {
			return folder.CommandFor(step)
		}
		return folder.CommandNaming(step, func(path string) string {
			stem := folder.Model.At(path).Stem()
			namesakes := 0
			for _, other := range k.report.Folders {
				namesakes += len(other.Model.Find(stem))
			}
			meant, _ := k.workspace.NoteIn(folder.Loaded, stem)
			isOtherFile := folder.Path != "." && vfs.Disk(k.workspace.Abs(stem+".md")).Exists()
			if namesakes != 1 || meant != folder.Model.At(path) || isOtherFile || strings.HasPrefix(stem, "-") {
				return folder.Show(path)
			}
			return stem
		})
	}
}
