package workspace

import (
	"errors"

	"mnemolint/lint"
)

// Outcome is a folder's findings, before and after those that are already known were hidden.
type Outcome struct {
	All, Shown []lint.Finding
	// Known counts the findings that the baseline hid, and Old those that the revision hid. Stale counts the baseline
	// rows that matched nothing.
	Known, Old, Stale int
}

// Check runs the rules on a folder, then hides what its baseline records and
// what it had at the workspace's Revision. If only the hiding fails, All is still set.
func (w *Workspace) Check(folder *Loaded) (Outcome, error) {

	findings, err := folder.Linter.Run(folder.Model)
	if err != nil {
		return Outcome{}, err
	}
	return w.Sift(folder, findings)
}

// CheckAll is Check for several folders, whose rules it runs at the same time.
func (w *Workspace) CheckAll(folders []*Loaded) ([]Outcome, error) {
	findings := make([][]lint.Finding, len(folders))
	errs := inParallel(len(folders), func(i int) (err error) {
		findings[i], err = folders[i].Linter.Run(folders[i].Model)
		return err
	})
	err := errors.Join(errs...)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(folders))
	for i, folder := range folders {
		outcomes[i], err = w.Sift(folder, findings[i])
		if err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

// Sift hides the findings that are in the baseline or existed at the revision, as Check does after running the rules.
func (w *Workspace) Sift(folder *Loaded, findings []lint.Finding) (Outcome, error) {
	outcome := Outcome{All: findings}
	unknown, stale, err := w.hideKnown(folder, findings)
	if err != nil {
		return outcome, err
	}
	outcome.Shown = folder.hideOld(unknown)
	outcome.Known = len(findings) - len(unknown)
	outcome.Old = len(unknown) - len(outcome.Shown)
	outcome.Stale = stale
	return outcome, w.Git.Err()
}
