package tidy

import (
	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// offer is a finding and what "y" would do about it.
type offer struct {
	report.Finding
	verb string
	// plan is nil if there is no remedy, or if refusal says why it cannot be made.
	plan    *changes.Pending
	refusal error
	// choices is how many digits change the offer, and choosing what they do.
	choices  int
	choosing string
	// candidate is the note to link; cuts are where to split, and dropped those that the user has taken out.
	candidate int
	cuts      []edit.Cut
	dropped   map[int]bool

	replan func()
}

// mostChoices is what one key can tell apart.
const mostChoices = 9

func (s *session) newOffer(finding report.Finding) *offer {
	finding.Complete()
	o, folder := &offer{Finding: finding, dropped: map[int]bool{}}, s.folder
	var step plan.Step
	if finding.Fix != nil {
		linter := folder.Linter
		linter.Select, linter.Only = []string{finding.Rule}, finding.File.Path
		o.verb, folder, step = "fix", folder.With(linter), plan.Fix{Unsafe: finding.Fix.Unsafe}
	} else if words := finding.Command(); words != nil {
		o.verb, step = words[1], finding.Proposals[0].Step
	} else {
		return o
	}
	switch o.verb {
	case "link":
		o.choices, o.choosing = len(finding.Related), "choose"
	case "split":
		var starts []memory.Span
		for _, related := range finding.Related {
			starts = append(starts, memory.Span{Start: related.Offset})
		}
		o.cuts, _ = edit.CutsAt(finding.File, starts)
		o.choices, o.choosing = min(len(o.cuts), mostChoices), "join to the part before"
	}
	o.replan = func() { o.plan, o.refusal = changes.Prepare(s.workspace, folder, o.chosen(step)) }
	o.replan()
	return o
}

func (o *offer) chosen(step plan.Step) plan.Step {
	switch step := step.(type) {
	case plan.Link:
		return plan.Link{Note: step.Note, To: o.Related[o.candidate].File.Path}
	case plan.Split:
		for i, cut := range o.cuts {
			if !o.dropped[i] {
				step.Parts = append(step.Parts, plan.Part{Line: o.File.Position(cut.Offset).Line})
			}
		}
		return step
	}
	return step
}

// choose reports whether a key is a digit that changes the offer.
func (o *offer) choose(key byte) bool {
	choice := int(key) - '1'
	if o.choices < 2 || choice < 0 || choice >= o.choices {
		return false
	}
	o.candidate, o.dropped[choice] = choice, !o.dropped[choice]
	o.replan()
	return true
}
