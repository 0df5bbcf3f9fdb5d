// Package agenda turns a folder's findings into tasks, the worst first. The plan and tidy
// commands both show these tasks.
package agenda

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Task is one decision for the user: some findings, and the alternative steps that would fix
// them. A task with no step must be done by hand.
type Task struct {
	Findings  []report.Finding
	Proposals []plan.Proposal
	// Note is the file that the task is about, or nil if the task is about the whole folder.
	Note *memory.File
}

// Of returns a folder's tasks in the order of harm.
func Of(w *workspace.Workspace, folder *workspace.Loaded) ([]Task, error) {
	outcome, err := w.Check(folder)
	var r report.Report
	r.Add(folder, outcome.Shown, nil)
	return For(r.Findings), err
}

// For returns the tasks for the findings of one folder.
func For(findings []report.Finding) []Task {
	var tasks []Task
	var room, safe, unsafe Task
	for _, finding := range findings {
		finding.Complete()
		switch {
		case len(finding.Proposals) > 0 && finding.Proposals[0].Step == plan.Step(plan.Fit{}):
			room.Findings = append(room.Findings, finding)
			room.Proposals = finding.Proposals
		case finding.FixKind() == "safe":
			safe.Findings = append(safe.Findings, finding)
		case finding.Fix != nil && finding.Proposals == nil:
			unsafe.Findings = append(unsafe.Findings, finding)
		default:
			tasks = append(tasks, Task{
				[]report.Finding{finding}, slices.DeleteFunc(slices.Clone(finding.Proposals), cannotBeWritten),
				finding.File,
			})
		}
	}
	safe.Proposals = []plan.Proposal{{Step: plan.Fix{}}}
	unsafe.Proposals = []plan.Proposal{{Step: plan.Fix{Unsafe: true}, Draft: true}}

	for _, task := range []Task{room, safe, unsafe} {
		if task.Findings != nil {
			slices.SortStableFunc(task.Findings, func(a, b report.Finding) int { return b.Of().Harm - a.Of().Harm })
			tasks = append(tasks, task)
		}
	}
	ranks := map[*lint.Finding][]int{}
	for _, task := range tasks {
		ranks[task.Findings[0].Finding] = task.rank()
	}
	slices.SortStableFunc(tasks, func(a, b Task) int {
		return slices.Compare(ranks[b.Findings[0].Finding], ranks[a.Findings[0].Finding])
	})
	return inTurns(joinMerges(tasks))
}

// joinMerges combines the tasks that propose the same merge, since a merge can only be done once.
func joinMerges(tasks []Task) []Task {
	var joined []Task
	positions := map[plan.Merge]int{}
	for _, task := range tasks {
		merge, isMerge := task.first().(plan.Merge)
		position, isKnown := positions[merge]
		if isMerge && isKnown {
			joined[position].Findings = append(joined[position].Findings, task.Findings...)
			continue
		}
		positions[merge] = len(joined)
		joined = append(joined, task)
	}
	return joined
}

// inTurns reorders tasks so that each rule gets five at a time, and no rule fills the plan.
// Errors all stay in the first round.
func inTurns(tasks []Task) []Task {
	const tasksPerTurn = 5
	var rounds [][]Task
	seen := map[string]int{}
	for _, task := range tasks {
		round := 0
		finding := task.Findings[0]
		if finding.Severity != lint.Error {
			round = seen[finding.Rule] / tasksPerTurn
			seen[finding.Rule]++
		}
		if round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], task)
	}
	return slices.Concat(rounds...)
}

// cannotBeWritten reports whether a step names a file whose name is not valid UTF-8, which a plan file cannot hold.
func cannotBeWritten(proposal plan.Proposal) bool {
	_, notes := plan.Command(proposal.Step)
	return !utf8.ValidString(strings.Join(notes, " "))
}

// rank returns a sort key that is greater for a more urgent task. A needed fit and the safe fixes rank high, since
// later steps rely on them.
func (t Task) rank() []int {
	first := t.Findings[0]
	oneIf := map[bool]int{true: 1}
	isNeededFit := t.first() == plan.Step(plan.Fit{}) && first.Severity == lint.Error
	isForFolder := t.Note == nil && t.IsSure() || isNeededFit
	isAlwaysInSight := t.Note != nil && (t.Note.Type() == "user" || t.Note.Type() == "feedback")
	return []int{
		oneIf[first.Of().Traits.Has(lint.Urgent)], oneIf[isForFolder], oneIf[isNeededFit],
		first.Of().Harm, oneIf[len(t.Proposals) > 0], int(first.Severity), oneIf[isAlwaysInSight], oneIf[t.IsSure()],
	}
}

// IsSure reports whether an owner would take the task's first step as it is.
func (t Task) IsSure() bool { return len(t.Proposals) > 0 && !t.Proposals[0].Draft }

// Key identifies a task across runs.
func (t Task) Key() string {
	if t.Note == nil {
		return plan.YAML(t.Proposals[0].Step)[0]
	}
	return t.Findings[0].Fingerprint("")
}

// Findings returns the findings of all the tasks.
func Findings(tasks []Task) (findings []report.Finding) {
	for _, task := range tasks {
		findings = append(findings, task.Findings...)
	}
	return findings
}
