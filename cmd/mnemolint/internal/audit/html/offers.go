package html

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// offer is a step that the reader may tick.
type offer struct {
	// ID is the step as mnemolint first worded it. A step that mends several findings has the same ID in each.
	ID    string `json:"id"`
	Draft bool   `json:"draft"`
	// Effect says in a few words what the step does.
	Effect string `json:"effect"`
	// Pieces holds the step's YAML, cut at each field. The page joins the pieces with the values of Fields.
	Pieces []string `json:"pieces"`
	Fields []field  `json:"fields"`
	// Order is the step's place in a plan, so that the order of ticking does not matter.
	Order int    `json:"order"`
	Note  string `json:"note"`
	// Choice groups offers that exclude each other. It is empty for a step that can be combined with any other.
	Choice string `json:"choice"`
	// Old is the text that a replace step changes.
	Old string `json:"old,omitempty"`
}

// field is a value in a step.
type field struct {
	// Label is empty for a value that the reader does not edit.
	Label string `json:"label"`
	Value string `json:"value"`
	// Line is set if the value is the start of that line of the note.
	Line int `json:"line,omitempty"`
}

// verbsInOrder puts the edits within a note before its split, so that the parts have them too.
// The steps that move whole notes come last, so that the others still find their notes.
var verbsInOrder = []string{
	"replace", "set", "keep", "fix", "split", "link", "hub", "merge", "retire", "mv", "rm", "fit",
}

func offersFor(found report.Finding) []offer {
	proposals := found.Proposals
	offers := []offer{}
	if found.FixKind() == "safe" {
		proposals = []plan.Proposal{{Step: plan.Fix{}}}
	}
	for _, proposal := range proposals {
		offers = append(offers, newOffer(proposal, found.File.Path))
		if !proposal.Draft {
			break
		}
	}
	return offers
}

// gap is a private-use character that marks where the page inserts a field's value into a step.
const gap = "\ue000"

// addField records a value, and returns the gap that is to take its place. An empty value gets no field.
func (o *offer) addField(label, value string) string {
	if value == "" {
		return ""
	}
	o.Fields = append(o.Fields, field{Label: label, Value: value})
	return gap
}

func newOffer(proposal plan.Proposal, note string) offer {
	o := offer{
		ID: strings.Join(plan.YAML(proposal.Step), "\n"), Draft: proposal.Draft, Fields: []field{}, Note: note,
		Order: slices.Index(verbsInOrder, plan.Verb(proposal.Step)),
	}
	withGaps := o.describe(proposal.Step)
	o.Effect = escape.Text(o.Effect)
	o.Pieces = strings.Split(strings.Join(plan.YAML(withGaps), "\n"), strconv.Quote(gap))
	return o
}

// describe fills in what depends on the kind of step, and returns the step with gaps for its fields.
// Fields are added in the order in which the YAML has them.
func (o *offer) describe(step plan.Step) plan.Step {
	switch step := step.(type) {
	case plan.Fix:
		o.Effect = "Apply every safe fix in the whole folder"
	case plan.Fit:
		o.Effect = "List every note, and move entries into hubs until the index fits"
	case plan.Link:
		o.Effect = fmt.Sprintf("Link %s to %s", step.Note, step.To)
	case plan.Merge:
		o.Effect = fmt.Sprintf("Append %s to %s, and remove it", step.Note, step.Into)
		o.removes(step.Note)
	case plan.Retire:
		o.Effect = fmt.Sprintf("Move %s to the archive, and take it out of the index", step.Note)
		o.removes(step.Note)
	case plan.Remove:
		o.Effect = "Delete " + step.Note
		o.removes(step.Note)
	case plan.Move:
		o.Effect = "Rename " + step.Note
		step.To = o.addField("new name", step.To)
		return step
	case plan.Set:
		o.Effect = "Write into the header or the entry of " + step.Note
		step.Description = o.addField("description", step.Description)
		step.Type = o.addField("type", step.Type)
		step.Title = o.addField("entry's title", step.Title)
		step.Hook = o.addField("entry's summary", step.Hook)
		return step
	case plan.Replace:
		o.Effect = fmt.Sprintf("Replace %s in %s", wording.Quote(step.Old), step.Note)
		o.Old = step.Old
		step.New = o.addField("with", step.New)
		return step
	case plan.Keep:
		o.Effect = fmt.Sprintf("Only silence %s in %s; its text stays as it is", step.Rule, step.Note)
		o.Choice = step.Rule + " " + step.Note
		step.Reason = o.addField("reason", step.Reason)
		return step
	case plan.Hub:
		o.Effect = "Move lines of the index into a hub, which Claude does not load by itself"
		step.Name = o.addField("name", step.Name)
		step.Description = o.addField("description", step.Description)
		return step
	case plan.Split:
		return o.describeSplit(step)
	}
	return step
}

// removes marks a step that merges, retires or deletes a note. Only one such step can be ticked for each note.
func (o *offer) removes(note string) {
	o.Note = note
	o.Choice = "remove " + note
	o.Order = slices.Index(verbsInOrder, "merge")
}

func (o *offer) describeSplit(step plan.Split) plan.Step {
	o.Effect = fmt.Sprintf("Split %s into %d notes", step.Note, len(step.Parts)+1)
	o.Choice = "note-multi-fact " + step.Note
	step.Description = o.addField("description of what stays", step.Description)
	step.Parts = slices.Clone(step.Parts)
	for i := range step.Parts {
		part := &step.Parts[i]
		if part.At.Text != "" {
			o.Fields = append(o.Fields, field{Value: part.At.Text, Line: part.At.Line})
			part.At.Text = gap
		}
		part.Name = o.addField(fmt.Sprintf("name from line %d", part.At.Line), part.Name)
		part.Description = o.addField("its description", part.Description)
	}
	return step
}

var notInFileName = regexp.MustCompile(`[^A-Za-z0-9]+`)

// planFileFor names a folder's plan after the directory that says most about it, with a hash to tell folders apart.
func planFileFor(dir string) string {
	telling := dir
	for slices.Contains([]string{"memory", ".claude"}, filepath.Base(telling)) {
		telling = filepath.Dir(telling)
	}
	name := notInFileName.ReplaceAllString(filepath.Base(telling), "-")
	const longestName = 30
	name = strings.Trim(name[max(0, len(name)-longestName):], "-")
	return fmt.Sprintf("plan-%s-%.2x.yaml", name, sha256.Sum256([]byte(dir)))
}
