package lint

import (
	"errors"
	"sort"

	"mnemolint/lint/internal/gate"
	"mnemolint/lint/internal/hubs"
	"mnemolint/lint/internal/listing"
	"mnemolint/lint/internal/steps"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// Result is a folder after some steps, in memory. It has passed the gate.
type Result struct {
	// Folder is the folder afterwards; edit.Difference gives the files to write.
	Folder *memory.Folder
	// Moved gives the new path of each note that was renamed or merged, and "" for one that was removed.
	Moved map[string]string
	// Origins gives, for a new path, the old path of the note that it was made from.
	Origins map[string]string
	// Imported gives, for each note that was imported, the path that it came from.
	Imported map[string]string
	// Fixed holds the findings whose fixes were applied.
	Fixed []Finding
	// Account says in a few lines what was done.
	Account []string
	// Rewordings are the steps by which a reader would replace the names and descriptions that were made up.
	Rewordings []plan.Step
}

// StepError is the refusal of a list of steps.
type StepError struct {
	// Index is that of the step at fault.
	Index int
	Err   error
}

func (e *StepError) Error() string { return e.Err.Error() }
func (e *StepError) Unwrap() error { return e.Err }

// Apply carries out steps in memory, each on the folder as those before left it. It refuses an end state that has
// a new error by the config, a new broken link or an unlisted note, that has lost a word, or that publishes what git ignores.
// A refusal is a *StepError.
func (l Linter) Apply(folder *memory.Folder, steps ...plan.Step) (*Result, error) {
	result, err := l.applyAll(folder, steps)
	if _, named := errors.AsType[*StepError](err); err == nil || named {
		return result, err
	}
	// Only the end state is judged, so the step at fault is the one from which it is refused for this reason.
	l.AfterStep = nil
	return nil, &StepError{sort.Search(len(steps)-1, func(i int) bool {
		_, early := l.applyAll(folder, steps[:i+1])
		return early != nil && early.Error() == err.Error()
	}), err}
}

func (l Linter) applyAll(folder *memory.Folder, all []plan.Step) (*Result, error) {
	d := l.begin(folder)
	var fixed []Finding
	for i, step := range all {
		before := d.Folder
		mended, err := l.applyOne(d, step)
		if err != nil {
			return nil, &StepError{i, err}
		}
		if fixed = append(fixed, mended...); l.AfterStep != nil {
			l.AfterStep(i, before, d.Folder)
		}
	}
	if err := d.Check(d.Settings, l.faults); err != nil {
		return nil, err
	}
	return &Result{Folder: d.Folder, Moved: d.Moved, Origins: d.Origins, Imported: d.Imported, Fixed: fixed, Account: d.Account, Rewordings: d.OpenRewordings()}, nil
}

func (l Linter) applyOne(d *steps.Draft, step plan.Step) (fixed []Finding, err error) {
	switch step := step.(type) {
	case plan.Fix:
		repair, err := l.fixUntilSettled(d, step.Unsafe)
		if err != nil {
			return nil, err
		}
		d.Say("Fixed " + wording.Count(len(repair.Fixed), "finding") + ".")
		return repair.Fixed, nil
	case plan.Fit:
		return nil, hubs.Fit(d)
	case plan.Import:
		if err := d.Import(step); err != nil || d.Folder == d.Before || d.Folder.Budget().Share() <= memory.CrowdedShare {
			return nil, err
		}
		return nil, hubs.Fit(d)
	case plan.Hub:
		if step.Section != "" {
			return nil, hubs.MoveSection(d, step)
		}
	case plan.Keep:
		if err := CheckPatterns(l.Rules, []string{step.Rule}); err != nil {
			return nil, err
		}
	}
	return nil, d.Run(step)
}

func (l Linter) begin(folder *memory.Folder) *steps.Draft {
	settings := writing.Settings{Types: l.Config.Types(), Doubt: l.Doubt, InProject: l.InProject, Writable: l.Writable, Written: l.Written, Tracked: l.Tracked}
	if l.Repository != nil {
		settings.Ignored = l.Repository.Ignores
	}
	d := steps.Begin(listing.New(writing.New(folder, settings)))
	d.IdleComments = l.idleComments
	return d
}

// faults returns what the config makes an error, whichever rules the caller has selected.
func (l Linter) faults(folder *memory.Folder) []gate.Fault {
	strict := Linter{Rules: l.Rules, Config: l.Config, Repository: l.Repository, Brief: true}
	judgesNote := map[string]bool{}
	for _, rule := range strict.Active() {
		judgesNote[rule.Name] = rule.Traits.Has(WholeFile)
		if rule.Severity < Error || rule.Traits.Has(Structural) {
			strict.Ignore = append(strict.Ignore, rule.Name)
		}
	}
	var faults []gate.Fault
	for _, finding := range strict.Check(folder) {
		if finding.Severity == Error {
			faults = append(faults, gate.Fault{Rule: finding.Rule, Path: finding.File.Path, Message: finding.Message, JudgesNote: judgesNote[finding.Rule]})
		}
	}
	return faults
}
