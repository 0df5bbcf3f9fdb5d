package lint

import (
	"errors"
	"fmt"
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
	// Account holds the lines that describe the change to the user.
	Account []string
	// Rewordings are suggested steps for replacing the names and descriptions that mnemolint generated.
	Rewordings []plan.Step
}

// StepError reports which step of a list was rejected, and why.
type StepError struct {
	// Index is the position of the failing step, from 0.
	Index int
	Err   error
}

func (e *StepError) Error() string { return e.Err.Error() }
func (e *StepError) Unwrap() error { return e.Err }

// Apply carries out steps in memory, each on the folder as the steps before left it. It refuses an end state that has
// a new error by the config, a new broken link or a newly unlisted note, that has lost a word, or that would put
// git-ignored text into a tracked file. A refusal is a *StepError.
func (l Linter) Apply(folder *memory.Folder, steps ...plan.Step) (*Result, error) {
	result, err := l.applyAll(folder, steps)
	refusal, isFromGate := errors.AsType[*gate.Refusal](err)
	_, hasStep := errors.AsType[*StepError](err)
	if !isFromGate || hasStep {
		return result, err
	}
	// The gate judges only the end state, so the step at fault is the first after which it gives the same refusal.
	l.AfterStep, l.AfterBatch = nil, nil
	index := sort.Search(len(steps)-1, func(i int) bool {
		_, err := l.applyAll(folder, steps[:i+1])
		early, isFromGate := errors.AsType[*gate.Refusal](err)
		return isFromGate && early.Reason == refusal.Reason && early.Subject == refusal.Subject
	})
	return nil, &StepError{Index: index, Err: err}
}

// application is one run through a list of steps.
type application struct {
	Linter
	builder *steps.Builder
	fixed   []Finding
}

func (l Linter) applyAll(folder *memory.Folder, all []plan.Step) (*Result, error) {
	a := &application{Linter: l, builder: l.begin(folder)}
	for first := 0; first < len(all); {
		length := 1
		if l.AfterStep == nil {
			length = a.builder.BatchLength(all[first:])
		}
		err := a.applyBatch(first, all[first:first+length])
		if err != nil {
			return nil, err
		}
		first += length
	}
	builder := a.builder
	err := builder.Check(builder.Settings, l.faults)
	if err != nil {
		return nil, err
	}
	return &Result{
		Folder:     builder.Folder,
		Moved:      builder.Moved,
		Origins:    builder.Origins,
		Imported:   builder.Imported,
		Fixed:      a.fixed,
		Account:    builder.Account,
		Rewordings: builder.OpenRewordings(),
	}, nil
}

// applyBatch applies steps that start at index first. If several fail together, it applies each half on its own,
// which either works or narrows the failure down to one step.
func (a *application) applyBatch(first int, batch []plan.Step) error {
	before := a.builder.Folder
	if len(batch) == 1 {
		err := a.applyAndCommit(batch[0])
		if err != nil {
			return &StepError{Index: first, Err: err}
		}
	} else if !a.builder.TryBatch(batch) {
		half := len(batch) / 2
		err := a.applyBatch(first, batch[:half])
		if err != nil {
			return err
		}
		return a.applyBatch(first+half, batch[half:])
	}
	last := first + len(batch) - 1
	if a.AfterStep != nil {
		a.AfterStep(last, before, a.builder.Folder)
	}
	if a.AfterBatch != nil {
		a.AfterBatch(last, before, a.builder.Folder)
	}
	return nil
}

// applyAndCommit commits after every step, so that no step has to.
func (a *application) applyAndCommit(step plan.Step) error {
	err := a.dispatch(step)
	if err != nil {
		return err
	}
	return a.builder.Commit()
}

// dispatch is the one place that maps a step to the code that carries it out.
func (a *application) dispatch(step plan.Step) error {
	builder := a.builder
	switch step := step.(type) {
	case plan.Fix:
		return a.fix(step)
	case plan.Set:
		return builder.Set(step)
	case plan.Link:
		return builder.LinkNamed(step)
	case plan.Split:
		return builder.SplitNamed(step)
	case plan.Replace:
		return builder.Replace(step)
	case plan.Keep:
		return a.keep(step)
	case plan.Merge:
		return builder.MergeNamed(step)
	case plan.Move:
		return builder.MoveNamed(step)
	case plan.Retire:
		return builder.Retire(step)
	case plan.Remove:
		return builder.RemoveNamed(step)
	case plan.Hub:
		return hubs.Hub(builder, step)
	case plan.Fit:
		return hubs.Fit(builder)
	case plan.Import:
		return hubs.ImportAndFit(builder, step)
	}
	return fmt.Errorf("%T is not a step that Apply knows", step)
}

func (a *application) fix(step plan.Fix) error {
	repair, err := a.fixUntilSettled(a.builder, step.Unsafe)
	if err != nil {
		return err
	}
	a.fixed = append(a.fixed, repair.Fixed...)
	a.builder.Say("Fixed " + wording.Count(len(repair.Fixed), "finding") + ".")
	return nil
}

func (a *application) keep(step plan.Keep) error {
	err := CheckPatterns(a.Rules, []string{step.Rule})
	if err != nil {
		return err
	}
	return a.builder.Keep(step)
}

func (l Linter) begin(folder *memory.Folder) *steps.Builder {
	settings := writing.Settings{
		Types:     l.Config.Types(),
		Doubt:     l.Doubt,
		InProject: l.InProject,
		Writable:  l.Writable,
		Written:   l.Written,
		Tracked:   l.Tracked,
	}
	if l.Repository != nil {
		settings.Ignored = l.Repository.Ignores
	}
	builder := steps.Begin(listing.New(writing.New(folder, settings)))
	builder.IdleComments = l.idleComments
	return builder
}

// faults returns the findings that are errors under the config, regardless of Select and Ignore.
func (l Linter) faults(folder *memory.Folder) []gate.Violation {
	strict := Linter{Rules: l.Rules, Config: l.Config, Repository: l.Repository, Brief: true}
	judgesNote := map[string]bool{}
	for _, rule := range strict.Active() {
		judgesNote[rule.Name] = rule.Traits.Has(WholeFile)
		if rule.Severity < Error || rule.Traits.Has(Structural) {
			strict.Ignore = append(strict.Ignore, rule.Name)
		}
	}
	var faults []gate.Violation
	for _, finding := range strict.Check(folder) {
		if finding.Severity == Error {
			faults = append(faults, gate.Violation{
				Rule:       finding.Rule,
				Path:       finding.File.Path,
				Message:    finding.Message,
				JudgesNote: judgesNote[finding.Rule],
			})
		}
	}
	return faults
}
