package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/view"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// check is one run of the check command: find, load, check, fix, filter, report.
type check struct {
	*console
	checkFlags
	workspace *workspace.Workspace
	git       view.Git
	report    report.Report
	// patched holds the changes that --diff is to print.
	patched []folderChanges
}

func runCheck(c *console, flags checkFlags, paths []string) error {
	w, err := flags.workspace(c)
	if err != nil {
		return err
	}
	k := &check{console: c, checkFlags: flags, workspace: w, report: report.Report{Rules: w.Rules, Version: currentVersion()}}
	defer k.git.Close()
	folders, err := k.load(paths)
	if err != nil {
		return err
	}
	if k.writeBaseline != "" {
		return k.recordBaseline(folders)
	}
	for _, folder := range folders {
		if err := k.checkFolder(folder); err != nil {
			return err
		}
	}
	if k.diff {
		err = k.printPatch()
	} else {
		err = k.print(paths)
	}
	if err == nil && (k.report.Fails(k.threshold()) || len(k.patched) > 0) {
		return errFindings
	}
	return err
}

// load reads every folder before any is fixed, so that a bad config stops the run before a write.
func (k *check) load(paths []string) ([]*workspace.Folder, error) {
	if err := lint.CheckPatterns(k.workspace.Rules, slices.Concat(k.selected, k.ignored)); err != nil {
		return nil, err
	}
	if k.tracked {
		k.workspace.Open = k.git.Tracked
	} else if k.staged {
		k.workspace.Open = k.git.Staged
	}
	folders, err := loadFolders(k.console, k.workspace, paths)
	for _, folder := range folders {
		folder.Linter.Select, folder.Linter.Ignore = k.selected, k.ignored
		if len(folder.Linter.Active()) == 0 {
			return nil, fmt.Errorf("no rule is left to run on %s: see --select, --ignore and the config", folder.Path)
		}
		if k.verbose {
			k.notice(fmt.Sprintf("checking %s with %s", folder.Path, cmp.Or(folder.Config.File, "no config")))
		}
	}
	return folders, err
}

// loadFolders goes on past a folder that cannot be listed or is wholly excluded.
func loadFolders(c *console, w *workspace.Workspace, paths []string) ([]*workspace.Folder, error) {
	defer loosenCollector()()
	targets, err := w.Find(paths)
	if err != nil {
		return nil, err
	}
	var folders []*workspace.Folder
	for _, target := range targets {
		switch folder, err := w.Load(target); {
		case folder == nil:
			return nil, err
		case err != nil:
			c.fail(err)
		case len(folder.Model.Files) == 0:
			c.notice(folder.Path + " is skipped: the config excludes all of it")
		default:
			folders = append(folders, folder)
		}
	}
	if len(folders) == 0 && len(targets) > 0 {
		return nil, errors.New("nothing was checked")
	}
	return folders, nil
}

func (k *check) checkFolder(folder *workspace.Folder) error {
	if k.fix {
		// A broken baseline or an unknown revision must stop the run before it writes.
		if _, _, _, err := k.filter(folder, nil); err != nil {
			return err
		}
	}
	findings, fixed := k.findAndFix(folder)
	shown, old, stale, err := k.filter(folder, findings)
	k.report.Old += old
	k.report.Known += len(findings) - old - len(shown)
	k.report.Stale += stale
	k.report.Add(folder, shown, fixed)
	k.noticeUntracked(folder, shown)
	return err
}

// filter hides what a baseline records, then what the folder had at --new-from.
func (k *check) filter(folder *workspace.Folder, findings []lint.Finding) (shown []lint.Finding, old, stale int, err error) {
	shown, stale, err = k.workspace.HideKnown(folder, findings, k.baseline)
	if err != nil || k.newFrom == "" {
		return shown, 0, stale, err
	}
	fresh, err := folder.HideOld(shown, &k.git, k.newFrom, k.staged)
	return fresh, len(shown) - len(fresh), stale, err
}

// noticeUntracked explains why a file that the user can see is said not to exist.
func (k *check) noticeUntracked(folder *workspace.Folder, findings []lint.Finding) {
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
			if told[name] = true; !file.Exists() && view.Disk(file.Abs()).Exists() {
				k.notice(fmt.Sprintf("%s is on disk, but %s does not see it until you git add it", folder.Show(name), folder.Git))
			}
		}
	}
}

func (k *check) recordBaseline(folders []*workspace.Folder) error {
	findings, total := map[*workspace.Folder][]lint.Finding{}, 0
	for _, folder := range folders {
		findings[folder], _ = k.findAndFix(folder)
		total += len(findings[folder])
	}
	if err := k.workspace.WriteBaseline(k.writeBaseline, findings); err != nil {
		return err
	}
	k.notice(fmt.Sprintf("recorded %s. To hide them, pass --baseline %s, or put \"baseline: %[2]s\" in .mnemolint.yaml",
		report.Count(total, "finding"), k.writeBaseline))
	return nil
}

func (k *check) print(paths []string) error {
	// A hook that names dozens of files would make the advice unreadable.
	if len(paths) > len(k.report.Folders) {
		paths = nil
		for _, folder := range k.report.Folders {
			paths = append(paths, folder.Path)
		}
	}
	err := k.report.Write(k.out, k.format, report.Options{
		Palette: k.palette(), Unfolded: k.verbose || len(k.selected) > 0, Quiet: k.quiet || len(k.report.Folders) == 0,
		Command: func(flags string) string { return k.checkCommand(flags, paths...) },
	})
	if k.format != "text" {
		if len(k.report.Fixed) > 0 {
			k.notice("fixed " + report.Tally(k.report.Fixed))
		}
		if hidden := k.report.Hidden(); hidden != "" {
			k.notice(hidden)
		}
	}
	return err
}
