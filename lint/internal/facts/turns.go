package facts

import "mnemolint/lint/internal/cues"

// turn describes the two sides of a passage at which a note could change its subject.
type turn struct {
	at int
	// before, after and shared count distinct terms; the Topic ones, those that are in the note's topic.
	before, after, shared   int
	beforeTopic, afterTopic int
}

// findTurns returns each place where a passage of its own starts.
func (r *reading) findTurns() []turn {
	// A term is before each turn past its first passage, and after each turn up to its last.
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
		// A passage that hands over to the next is no new start.
		cosine(p.terms.Shared(r.passages[t.at-1].terms), len(p.terms), len(r.passages[t.at-1].terms)),
	}
}

// sharpestTurn returns the passage at which a second note is likeliest to have been appended, and that chance.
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
