package rules

import (
	"cmp"
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

const (
	suggestionsOffered = 3
	suggestionBudget   = 1500
	// leastLikeness is the cosine under which two notes share words only by chance.
	leastLikeness = 0.04
	// backlinkBonus is added to the cosine of a note that links here.
	backlinkBonus = 0.1
)

// suggestLinks returns the notes most worth linking from note, best first.
func suggestLinks(pass *lint.Pass, note *memory.File, backlinks []*memory.File) []lint.Related {
	const mostBacklinks = 16
	texts, index := lint.Shared(pass, readTexts), lint.Shared(pass, indexTexts)
	own := texts.position[note]
	backlinks = backlinks[:min(len(backlinks), mostBacklinks)]
	candidates := slices.Clone(backlinks)
	for _, neighbour := range index.Nearest(own, len(texts.notes), suggestionsOffered, suggestionBudget) {
		if other := texts.notes[neighbour.Position]; !slices.Contains(backlinks, other) {
			candidates = append(candidates, other)
		}
	}

	type suggestion struct {
		lint.Related
		score float32
	}
	var suggestions []suggestion
	for i, other := range candidates {
		position, isOrdinary := texts.position[other]
		if !isOrdinary {
			continue
		}
		score, shared := index.Compare(own, position, 3)
		var reasons []string
		if i < len(backlinks) {
			score += backlinkBonus
			reasons = append(reasons, "links here")
		} else if score < leastLikeness || len(shared) < 2 && score < 2*leastLikeness {
			continue
		}
		if len(shared) > 0 {
			spellings := make([]string, len(shared))
			for j, term := range shared {
				spellings[j] = quote(texts.documents[own].Spelling(term))
			}
			reasons = append(reasons, "shares "+strings.Join(spellings, ", "))
		}
		message := strings.Join(reasons, " and ") + "; paste " + linkText(pass.Folder, note, other)
		suggestions = append(suggestions, suggestion{lint.Related{File: other, Message: message}, score})
	}
	slices.SortStableFunc(suggestions, func(a, b suggestion) int { return cmp.Compare(b.score, a.score) })

	var related []lint.Related
	for _, best := range suggestions[:min(len(suggestions), suggestionsOffered)] {
		related = append(related, best.Related)
	}
	return related
}
