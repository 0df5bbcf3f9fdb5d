package rules

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules/internal/similar"
)

const (
	suggestionsOffered = 3
	// Wording picks this many candidates, within a budget; the folder's links then rank them.
	suggestionCandidates = 10
	suggestionBudget     = 1000
	// leastLikeness is the cosine under which two notes share words only by chance.
	leastLikeness = 0.03
)

// suggestLinks returns the notes most worth linking from note, best first.
func suggestLinks(pass *lint.Pass, note *memory.File, web linkWeb) []lint.Related {
	texts, index := lint.Shared(pass, readTexts), lint.Shared(pass, indexTexts)
	own := texts.position[note]
	candidates := index.Nearest(own, len(texts.notes), suggestionCandidates, suggestionBudget)
	var backlinks []*memory.File
	for _, other := range web.from[note] {
		if position, isOrdinary := texts.position[other]; isOrdinary && len(backlinks) < suggestionCandidates {
			if backlinks = append(backlinks, other); !slices.Contains(candidates, position) {
				candidates = append(candidates, position)
			}
		}
	}

	type suggestion struct {
		position int
		similar.Likeness
		score float64
	}
	suggestions := make([]suggestion, len(candidates))
	beside := lint.Shared(pass, findIndexNeighbours)[note]
	for i, likeness := range index.Compare(own, candidates) {
		suggestions[i] = suggestion{candidates[i], likeness, worthLinking(texts.notes[candidates[i]], likeness, web, backlinks, beside)}
	}
	slices.SortStableFunc(suggestions, func(a, b suggestion) int { return cmp.Compare(b.score, a.score) })

	var related []lint.Related
	for _, s := range suggestions {
		other := texts.notes[s.position]
		var reasons, spellings []string
		shared := index.SharedTerms(own, s.position, 3)
		if slices.Contains(backlinks, other) {
			reasons = append(reasons, "links here")
		} else if s.Cosine < leastLikeness || len(shared) == 0 || len(shared) == 1 && s.Cosine < 2*leastLikeness {
			continue
		}
		for _, term := range shared {
			spellings = append(spellings, quote(texts.documents[own].Spelling(term)))
		}
		if len(shared) > 0 {
			reasons = append(reasons, "shares "+strings.Join(spellings, ", "))
		}
		message := strings.Join(reasons, " and ") + "; paste " + linkText(pass.Folder, note, other)
		if related = append(related, lint.Related{File: other, Message: message}); len(related) == suggestionsOffered {
			break
		}
	}
	return related
}

// worthLinking raises a note's likeness by each sign that authors link to it.
func worthLinking(other *memory.File, likeness similar.Likeness, web linkWeb, backlinks, beside []*memory.File) float64 {
	const sign = 1.3
	score := float64(likeness.Cosine + likeness.Headline)
	if slices.Contains(backlinks, other) {
		score = (score + leastLikeness) * sign
	}
	// Notes that are linked from the same place, or were listed one after the other, tend to belong together.
	if slices.ContainsFunc(backlinks, func(from *memory.File) bool { return slices.Contains(web.to[from], other) }) {
		score *= sign
	}
	if slices.Contains(beside, other) {
		score *= sign
	}
	popularity := 1 + float64((sign-1)*math.Log1p(float64(len(web.from[other]))))
	// A long note shares words with everything.
	const typicalSize = 1000
	return score * popularity / math.Log(float64(max(typicalSize, len(other.Text))))
}

// indexNeighbours holds, for each note, those listed just before and after it.
type indexNeighbours map[*memory.File][]*memory.File

func findIndexNeighbours(pass *lint.Pass) indexNeighbours {
	neighbours := indexNeighbours{}
	entries := pass.Folder.Index.Entries
	for i := 1; i < len(entries); i++ {
		before, after := entries[i-1].To, entries[i].To
		neighbours[before], neighbours[after] = append(neighbours[before], after), append(neighbours[after], before)
	}
	return neighbours
}
