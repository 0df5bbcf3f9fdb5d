package facts

import "mnemolint/lint/internal/cues"

// turn holds word statistics for the text before and after a passage at which the subject could change.
type turn struct {
	at int
	// before, after and shared count distinct terms. The fields that end in Topic count only terms in the note's topic.
	before, after, shared   int
	beforeTopic, afterTopic int
}

// findTurns returns a turn for each passage that could start a fact.
func (r *reading) findTurns() []turn {
	// A term counts as "before" for every turn after its first passage, and as "after" for every turn up to its last.
	r.turns = append(r.turns[:0], make([]turn, len(r.passages)+1)...)
	deltas := r.turns
	for _, term := range r.spread() {
		deltas[term.first+1].before++
		deltas[0].after++
		deltas[term.last+1].after--
		deltas[term.first+1].shared++
		deltas[term.last+1].shared--
		if term.inTopic {
			deltas[term.first+1].beforeTopic++
			deltas[0].afterTopic++
			deltas[term.last+1].afterTopic--
		}
	}
	turns := deltas[:0]
	var t turn
	for i := range r.passages {
		d := deltas[i]
		t = turn{
			i, t.before + d.before, t.after + d.after, t.shared + d.shared, t.beforeTopic + d.beforeTopic,
			t.afterTopic + d.afterTopic,
		}
		const fewestTerms = 10
		if i > r.first && r.passages[i].form <= heading && min(t.before, t.after) >= fewestTerms && r.mayCutAt(i) {
			turns = append(turns, t)
		}
	}
	return turns
}

func (r *reading) turnSignals(t turn) [9]float64 {
	p := &r.passages[t.at]
	return [...]float64{
		cosine(t.shared, t.before, t.after),
		float64(t.afterTopic+1) / float64(t.beforeTopic+t.afterTopic+2),
		logOf(t.before), logOf(t.after),
		is(anyCue(r.passages[:t.at], cues.How|cues.Related)),
		is(anyCue(r.passages[:t.at], cues.Why) && anyCue(r.passages[t.at:], cues.Why)),
		is(p.labelled), is(!p.mayStartRule()),
		// Similarity to the previous passage is evidence against a change of subject.
		cosine(p.terms.Shared(r.passages[t.at-1].terms), len(p.terms), len(r.passages[t.at-1].terms)),
	}
}

// sharpestTurn returns the passage at which the subject most likely changes, and that probability.
func (m *model) sharpestTurn(r *reading) (at int, chance float64) {
	for _, t := range r.findTurns() {
		signals := r.turnSignals(t)
		own := m.turn.chance(signals[:])
		if own > chance {
			at, chance = t.at, own
		}
	}
	return at, chance
}
