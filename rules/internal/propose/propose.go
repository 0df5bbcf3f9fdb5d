// Package propose builds the proposals that several rules share.
package propose

import (
	"cmp"
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Drafts returns steps as draft proposals. It returns none if the file that they would change cannot be edited.
func Drafts(edited *memory.File, steps ...plan.Step) (proposals []plan.Proposal) {
	for _, step := range steps {
		if edit.Obstacle(edited) == nil && !edited.InFence(len(edited.Text)) {
			proposals = append(proposals, plan.Proposal{Step: step, Draft: true})
		}
	}
	return proposals
}

// Fit proposes to make room in the index. It is always a draft, since it moves entries out of Claude's sight.
func Fit(pass *lint.Pass) []plan.Proposal { return Drafts(pass.Folder.Index, plan.Fit{}) }

// Type proposes a type for a note: the likely one, else that of the notes most like it, else project.
func Type(pass *lint.Pass, note *memory.File, likely string) []plan.Proposal {
	if !edit.CanSetFields(note) {
		return nil
	}
	return []plan.Proposal{
		{Step: plan.Set{Note: note.Path, Type: cmp.Or(likely, TypeOfLikeNotes(pass, note), "project")}, Draft: true},
	}
}

// TypeOfLikeNotes returns the type that most of the notes near one have, or "".
func TypeOfLikeNotes(pass *lint.Pass, note *memory.File) string {
	const leastWeight, leastShare = 0.2, 0.65
	weights := map[string]float64{}
	total := 0.0
	for _, tie := range pass.Prose().Ties(note) {
		if slices.Contains(pass.Types(), tie.Note.Type()) {
			weights[tie.Note.Type()] += tie.Weight
			total += tie.Weight
		}
	}
	for noteType, weight := range weights {
		if weight >= max(leastWeight, leastShare*total) {
			return noteType
		}
	}
	return ""
}

// Replacement proposes replacing a span with text. It includes enough surrounding words to make
// the old text unique in the file.
func Replacement(file *memory.File, span memory.Span, text string) []plan.Proposal {
	const longest = 400
	wide := span
	for strings.Index(file.Text, file.Slice(wide)) != strings.LastIndex(file.Text, file.Slice(wide)) &&
		wide.End-wide.Start <= longest {
		wide.Start = strings.LastIndexAny(file.Text[:max(0, wide.Start-1)], " \n") + 1
		from := min(wide.End+1, len(file.Text))
		wide.End = from + strings.IndexAny(file.Text[from:]+" ", " \r\n")
	}
	if wide.End-wide.Start > longest || file.SharesLineWithSecret(wide) {
		return nil
	}
	return Drafts(file, plan.Replace{
		Note: file.Path,
		Old:  file.Slice(wide),
		New:  file.Text[wide.Start:span.Start] + text + file.Text[span.End:wide.End],
	})
}
