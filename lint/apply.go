package lint

import (
	"mnemolint/lint/internal/gate"
	"mnemolint/lint/internal/hubs"
	"mnemolint/lint/internal/listing"
	"mnemolint/lint/internal/steps"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Result is a folder after some steps, in memory. It has passed the gate.
type Result struct {
	// Folder is the folder afterwards; edit.Difference gives the files to write.
	Folder *memory.Folder
	// Moved gives the new path of each note that was renamed or merged, and "" for one that was removed.
	Moved map[string]string
	// Origins gives, for a new path, the old path of the note that it was made from.
	Origins map[string]string
	// Fixed holds the findings whose fixes were applied.
	Fixed []Finding
	// Account says in a few lines what was done.
	Account []string
}

// Apply carries out steps in memory, each on the folder as those before left it. It refuses an end state that has
// a new error by the config, a new broken link or an unlisted note, that has lost a word, or that publishes what git ignores.
func (l Linter) Apply(folder *memory.Folder, steps ...plan.Step) (*Result, error) {
	d := l.begin(folder)
	var fixed []Finding
	for _, step := range steps {
		var err error
		switch step := step.(type) {
		case plan.Fix:
			var repair *Repair
			if repair, err = l.fixUntilSettled(d, step.Unsafe); err == nil {
				fixed = append(fixed, repair.Fixed...)
			}
		case plan.Hub:
			err = hubs.MoveSection(d, step.Section)
		case plan.Fit:
			err = hubs.Fit(d)
		default:
			err = d.Run(step)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := d.Check(d.Settings, l.faults); err != nil {
		return nil, err
	}
	return &Result{Folder: d.Folder, Moved: d.Moved, Origins: d.Origins, Fixed: fixed, Account: d.Account}, nil
}

func (l Linter) begin(folder *memory.Folder) *steps.Draft {
	settings := writing.Settings{Types: l.Config.Types(), Doubt: l.Doubt, InProject: l.InProject}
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
	for _, rule := range strict.Active() {
		if rule.Severity < Error || rule.Traits.Has(Structural) {
			strict.Ignore = append(strict.Ignore, rule.Name)
		}
	}
	var faults []gate.Fault
	for _, finding := range strict.Check(folder) {
		if finding.Severity == Error {
			faults = append(faults, gate.Fault{Rule: finding.Rule, Path: finding.File.Path, Message: finding.Message})
		}
	}
	return faults
}
