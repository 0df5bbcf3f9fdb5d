package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// check is one run of the check command: find, load, check, fix, filter, report.
type check struct {
	*console
	checkFlags
	workspace *workspace.Workspace
	report    report.Report
	// patched holds the changes that --diff is to print.
	patched []*changes.Pending
	// untracked is set if --fix created a file that git does not track yet.
	untracked bool
}

func runCheck(c *console, flags checkFlags, paths []string) error {
	w, err := flags.workspace(c)
	if err != nil {
		return err
	}
	k := &check{
		console:    c,
		checkFlags: flags,
		workspace:  w,
		report:     report.Report{Rules: w.Rules, Version: currentVersion()},
	}
	w.Baseline, w.Verbose = flags.baseline, flags.verbose

	w.Select, w.Ignore = flags.selected, flags.ignored
	// The baseline that is about to be written need not exist yet.
	w.NoBaseline = flags.writeBaseline != ""
	if !w.NoBaseline {
		w.CompareWith(flags.newFrom)
	}
	w.Brief = !flags.showsAllAdvice() || w.NoBaseline
	w.MessagesOnly = flags.format == "short" && !flags.fix && !flags.diff
	defer w.Close()
	folders, err := k.load(paths)
	if err != nil {
		return err
	}
	if k.writeBaseline != "" {
		return k.recordBaseline(folders)
	}
	err = k.checkFolders(folders)
	if err != nil {
		return err
	}
	if k.diff {
		err = k.printPatch()
	} else {
		err = k.print(paths)
	}
	needsAction := len(k.patched) > 0 || k.untracked && k.failOn != "never"
	if err == nil && (needsAction || k.report.Fails(k.threshold())) {
		return errFindings
	}
	return err
}

// load reads every folder before any is fixed, so that a bad config stops the run before a write.
func (k *check) load(paths []string) ([]*workspace.Loaded, error) {
	if err := lint.CheckPatterns(k.workspace.Rules, slices.Concat(k.selected, k.ignored)); err != nil {
		return nil, err
	}
	if k.tracked {
		k.workspace.Open = k.workspace.Git.Tracked
	} else if k.staged {
		k.workspace.Open = k.workspace.Git.Staged
	}
	load := loadFolders
	if k.fix && !k.diff {
		load = lockAndLoadFolders
	}
	folders, err := load(k.console, k.workspace, paths)
	for _, folder := range folders {
		if len(folder.Linter.Active()) == 0 {
			return nil, fmt.Errorf("no rule is left to run on %s: see --select, --ignore and the config", folder.Path)
		}
		if k.verbose {
			k.notice(fmt.Sprintf("checking %s with %s", folder.Path, cmp.Or(folder.Config.File, "no config")))
		}
	}
	return folders, err
}

// checkFolders fixes the folders if that was asked for, checks them, and adds the findings to the report.
func (k *check) checkFolders(folders []*workspace.Loaded) (err error) {
	fixed := make([][]lint.Finding, len(folders))
	for i := range folders {
		folders[i], fixed[i], err = k.applyFixes(folders[i])
		if err != nil {
			return err
		}
	}
	outcomes, err := k.workspace.CheckAll(folders)
	for i, outcome := range outcomes {
		k.report.Old += outcome.Old
		k.report.Known += outcome.Known
		k.report.Stale += outcome.Stale
		k.report.Add(folders[i], outcome.Shown, fixed[i])
		k.noticeUntracked(folders[i], outcome.Shown)
	}
	return err
}

// noticeUntracked prints a notice if a finding is about a file that is on disk but has not been added to git.
func (k *check) noticeUntracked(folder *workspace.Loaded, findings []lint.Finding) {
	if folder.Git == "" {
		return
	}
	told := map[string]bool{}
	for _, finding := range findings {
		for _, name := range []string{finding.Subject, finding.Subject + ".md", finding.File.Path} {
			file := folder.Join(name)
			if told[name] || !memory.IsNoteName(path.Base(name)) && name != memory.IndexName {
				continue
			}
			told[name] = true
			if !file.Exists() && vfs.Disk(file.Abs()).Exists() {
				k.notice(fmt.Sprintf("%s is on disk, but %s does not see it until you git add it", folder.Show(name),
					folder.Git))
			}
		}
	}
}

func (k *check) recordBaseline(folders []*workspace.Loaded) error {
	findings := map[*workspace.Loaded][]lint.Finding{}
	total := 0
	for _, folder := range folders {

		folder, _, err := k.applyFixes(folder)
		if err != nil {
			return err
		}
		outcome, err := k.workspace.Check(folder)
		if err != nil {
			return err
		}
		findings[folder] = outcome.All
		total += len(findings[folder])
	}
	if err := changes.WriteBaseline(k.workspace, k.writeBaseline, findings); err != nil {
		return err
	}
	k.notice(fmt.Sprintf("recorded %s. To hide them, pass --baseline %s, or put \"baseline: %[2]s\" in .mnemolint.yaml",
		wording.Count(total, "finding"), k.writeBaseline))
	return nil
}
