package steps

import (
	"maps"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Each Commit costs time in proportion to the folder, so a plan with a step for every note would be quadratic.
// Such plans are made of Set and Retire steps, which are therefore applied in batches, with a fixed number of commits.

// BatchLength returns how many of the first steps can be applied together; it is at least one.
// They must all set or retire ordinary notes, and none may change a note that another names.
// A note may be set and then retired, since a batch applies its Set steps first.
func (builder *Builder) BatchLength(steps []plan.Step) int {
	isSet := map[*memory.File]bool{}
	isRetired := map[*memory.File]bool{}
	isSuccessor := map[*memory.File]bool{}
	for i, step := range steps {
		isIndependent := false
		switch step := step.(type) {
		case plan.Set:
			note := builder.ordinaryNote(step.Note)
			isIndependent = note != nil && !isSet[note] && !isRetired[note]
			isSet[note] = true
		case plan.Retire:
			note := builder.ordinaryNote(step.Note)
			successor := builder.ordinaryNote(step.By)
			hasSuccessor := successor != nil && !isRetired[successor]
			isIndependent = note != nil && !isRetired[note] && !isSuccessor[note] && (step.By == "" || hasSuccessor)
			isRetired[note], isSuccessor[successor] = true, true
		}
		if !isIndependent {
			return max(1, i)
		}
	}
	return len(steps)
}

// ordinaryNote returns the note with a given name. It returns nil if the name is unknown or
// ambiguous, or the note is a hub.
func (builder *Builder) ordinaryNote(name string) *memory.File {
	found := builder.Folder.Find(strings.TrimPrefix(name, "./"))
	if len(found) != 1 || found[0].Kind != memory.Note {
		return nil
	}
	return found[0]
}

// TryBatch applies a batch of steps, as counted by BatchLength. If any step fails, it reports
// false and leaves the builder unchanged.
func (builder *Builder) TryBatch(batch []plan.Step) bool {
	var sets []plan.Set
	var retirements []plan.Retire
	for _, step := range batch {
		switch step := step.(type) {
		case plan.Set:
			sets = append(sets, step)
		case plan.Retire:
			retirements = append(retirements, step)
		}
	}
	trial := builder.clone()
	err := trial.Set(sets...)
	if err == nil {
		err = trial.Retire(retirements...)
	}
	if err == nil {
		err = trial.Commit()
	}
	if err == nil {
		*builder = *trial
	}
	return err == nil
}

// clone copies a builder that has no pending edits. The slices are shared, since they are only appended to.
func (builder *Builder) clone() *Builder {
	clone := *builder
	clone.Pending = changeset.New(builder.Folder)
	clone.Moved = maps.Clone(builder.Moved)
	clone.Excused = maps.Clone(builder.Excused)
	clone.Origins = maps.Clone(builder.Origins)
	return &clone
}
