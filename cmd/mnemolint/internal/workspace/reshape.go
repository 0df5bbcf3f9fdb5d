package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"mnemolint/cmd/mnemolint/internal/atomicfile"
	"mnemolint/cmd/mnemolint/internal/baseline"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Editor returns an editor that knows the folder's config and what git ignores.
func (f *Loaded) Editor() *edit.Editor {
	return edit.NewEditor(f.Model, edit.Options{Types: f.Config.Types(), Ignored: f.Linter.Repository.Ignores})
}

// PlanReshaping returns the writes that a reshaping takes, the baseline's included. It refuses one that
// would add an error or write outside the folder. New files get the permissions of the note like, if given.
func (w *Workspace) PlanReshaping(f *Loaded, reshaping *edit.Reshaping, like *memory.File) (*Plan, error) {
	for _, change := range edit.Difference(f.Model, reshaping.Folder) {
		if err := f.checkChange(change); err != nil {
			return nil, err
		}
	}
	if err := f.checkNoNewError(reshaping.Folder); err != nil {
		return nil, err
	}
	plan := f.Plan(reshaping.Folder)
	plan.Account = reshaping.Account
	if info, err := f.Join(cmp.Or(like, f.Model.Index).Path).Stat(); err == nil {
		for i := range plan.Writes {
			plan.Writes[i].Mode = info.Mode().Perm()
		}
	}
	return plan, w.followInBaseline(plan, reshaping.Moved)
}

func (f *Loaded) checkChange(change edit.Change) error {
	info, err := os.Lstat(f.Join(change.Path).Abs())
	switch {
	case change.Created && !errors.Is(err, fs.ErrNotExist):
		return cmp.Or(err, errors.New(change.Path+" exists already"))
	case change.Deleted && err == nil && !info.Mode().IsRegular():
		return errors.New(change.Path + " is a link; move or remove the link itself")
	case !change.Created:
		return f.writable(change.Path)
	}
	for dir := path.Dir(change.Path); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(f.Join(dir).Abs()); err == nil && !info.IsDir() {
			return fmt.Errorf("%s leaves the folder: %s is a link", change.Path, dir)
		} else if f.Join(dir).Join(memory.IndexName).Exists() {
			return fmt.Errorf("%s leaves the folder: %s has an index of its own", change.Path, dir)
		}
	}
	return nil
}

// checkNoNewError counts the errors of each rule. The editor has seen to unlisted
// notes and to dead links, which may change their rule as they move between files.
func (f *Loaded) checkNoNewError(after *memory.Folder) error {
	linter := lint.Linter{Config: f.Linter.Config, Brief: true}
	for _, rule := range f.Linter.Rules {
		if rule.Severity == lint.Error && rule.Name != "index-dead-entry" && rule.Name != "index-unlisted" && rule.Name != "index-missing" {
			linter.Rules = append(linter.Rules, rule)
		}
	}
	findings := linter.Check(after)
	if len(findings) == 0 {
		return nil
	}
	had, inFile := map[string]int{}, map[[2]string]bool{}
	for _, finding := range linter.Check(f.Model) {
		had[finding.Rule]++
		inFile[[2]string{finding.Rule, finding.File.Path}] = true
	}
	for _, finding := range findings {
		had[finding.Rule]--
	}
	for _, finding := range slices.Concat(slices.DeleteFunc(slices.Clone(findings), func(x lint.Finding) bool { return inFile[[2]string{x.Rule, x.File.Path}] }), findings) {
		if had[finding.Rule] < 0 {
			return fmt.Errorf("the change would add an error: %s: %s: %s", finding.File.Path, finding.Rule, finding.Message)
		}
	}
	return nil
}

// followInBaseline lets the rows about a note follow it to its new path.
func (w *Workspace) followInBaseline(plan *Plan, moved map[string]string) error {
	if len(moved) == 0 {
		return nil
	}
	file := w.baselineBeside(plan.Folder)
	if file == "" {
		return nil
	}
	known, content, err := w.readBaseline(file, true)
	if err != nil {
		return err
	}
	// A long subject is stored as its hash, so it is taken from the finding.
	subjects := map[baseline.Entry]string{}
	linter := plan.Folder.Linter
	linter.Select, linter.Brief = []string{"index-too-long"}, true
	for _, finding := range linter.Check(plan.Folder.Model) {
		subjects[baseline.EntryFor(finding)] = finding.Subject
	}
	entries, followed := known[plan.Folder.baselineKey(file)], 0
	for i, entry := range entries {
		if entries[i] = entry.Renamed(cmp.Or(subjects[entry], entry.About), moved); entries[i] != entry {
			followed++
		}
	}
	if followed > 0 {
		plan.Writes = append(plan.Writes, atomicfile.Write{Path: vfs.Resolve(file), Before: string(content), After: known.Encode()})
		plan.Account = append(plan.Account, fmt.Sprintf("Updated %s of %s.", wording.Count(followed, "row"), w.Display(file)))
	}
	return nil
}
