package tidy

import (
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

// offer is a finding and what "y" would do about it.
type offer struct {
	report.Finding
	verb string
	// plan is nil if there is no remedy, or if refusal says why it cannot be made.
	plan    *workspace.Plan
	refusal error
	// choices is how many digits change the offer, and choosing what they do.
	choices  int
	choosing string
	// candidate is the note to link; cuts are where to split, and dropped those that the user has taken out.
	candidate int
	cuts      []edit.Cut
	dropped   map[int]bool
	// created holds the paths of the parts.
	created []string
	replan  func()
}

// mostChoices is what one key can tell apart.
const mostChoices = 9

func (s *session) newOffer(finding report.Finding) *offer {
	finding.Complete()
	o := &offer{Finding: finding, dropped: map[int]bool{}}
	editor := s.folder.Editor()
	var reshape func() (*edit.Reshaping, error)
	switch remedy := finding.Remedy; {
	case finding.Fix != nil:
		var edits []edit.Edit
		for _, e := range finding.Fix.Edits {
			edits = append(edits, edit.Edit(e))
		}
		o.verb = "fix"
		o.plan, o.refusal = s.planEdits(finding.Fix.File, edits...)
		return o
	case remedy == nil:
		return o
	case remedy.Verb == "link":
		o.choices, o.choosing = len(finding.Related), "choose"
		reshape = func() (*edit.Reshaping, error) { return editor.Link(finding.File, finding.Related[o.candidate].File) }
	case remedy.Verb == "split":
		var starts []memory.Span
		for _, related := range finding.Related {
			starts = append(starts, memory.Span{Start: related.Offset})
		}
		o.cuts, _ = edit.CutsAt(finding.File, starts)
		o.choices, o.choosing = min(len(o.cuts), mostChoices), "join to the part before"
		reshape = func() (*edit.Reshaping, error) { return editor.Split(finding.File, o.keptCuts()) }
	case remedy.Verb == "merge":
		reshape = func() (*edit.Reshaping, error) { return editor.Merge(remedy.Notes[0], remedy.Notes[1]) }
	case remedy.Verb == "rm":
		reshape = func() (*edit.Reshaping, error) { return editor.Remove(remedy.Notes[0], false) }
	case len(remedy.Flags) > 1:
		reshape = func() (*edit.Reshaping, error) { return editor.MoveSection(remedy.Flags[1]) }
	default:
		reshape = editor.Fit
	}
	o.verb, o.replan = finding.Remedy.Verb, func() {
		result, err := reshape()
		if o.plan, o.refusal = nil, err; err == nil {
			o.created = result.Created
			o.plan, o.refusal = s.workspace.PlanReshaping(s.folder, result, finding.File)
		}
		if o.refusal != nil {
			o.plan = nil
		}
	}
	o.replan()
	return o
}

func (o *offer) keptCuts() []edit.Cut {
	var kept []edit.Cut
	for i, cut := range o.cuts {
		if !o.dropped[i] {
			kept = append(kept, cut)
		}
	}
	return kept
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
