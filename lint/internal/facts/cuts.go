package facts

import (
	"cmp"
	"slices"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// mostCuts limits the number of cuts. Only a log would need more.
const mostCuts = 12

// starts returns where each fact begins: the first passage, and at least one later passage.
func (m *model) starts(r *reading) []memory.Span {
	plain := r.plainSign()
	if plain.starts != nil {
		return plain.starts
	}
	starts := append([]int{r.first}, m.cuts(r)...)
	slices.Sort(starts)
	return r.leads(starts)
}

// cuts returns the passages at which a person would start a new note, the likeliest first.
func (m *model) cuts(r *reading) (starts []int) {
	candidates := m.cutCandidates(r)
	chances := map[int]float64{}
	for _, c := range candidates {
		chances[c.at] = m.cut.chance(c.signals[:])
	}
	// A statement that has its own "Why" is a separate fact.
	for _, at := range r.ruleStarts()[1:] {
		chances[at] = 1
	}
	slices.SortStableFunc(candidates, func(a, b cutCandidate) int { return cmp.Compare(chances[b.at], chances[a.at]) })

	for i, c := range candidates[:min(len(candidates), mostCuts)] {
		if i == 0 || chances[c.at] >= 0.5 {
			starts = append(starts, c.at)
		}
	}
	return starts
}

// leads returns the opening words of the passages at the given indexes.
func (r *reading) leads(indexes []int) []memory.Span {
	spans := make([]memory.Span, len(indexes))
	for i, index := range indexes {
		spans[i] = r.passages[index].lead
	}
	return spans
}

// mayCutAt reports whether a note may be split before passage i. It never separates a heading from its text, a lead-in
// from its list, or a rule from its Why or How.
func (r *reading) mayCutAt(i int) bool {
	p := &r.passages[i]
	previous := &r.passages[i-1]
	if p.explains() || previous.form == heading && (p.form != heading || p.level > previous.level) {
		return false
	}
	if p.form == heading {
		return true
	}
	nearest := func(from, step int) cues.Cue {
		const reach = 12
		for j := from; j >= max(r.first, i-reach) && j < min(len(r.passages), i+reach); j += step {
			cue := r.passages[j].cue & (cues.Why | cues.How | cues.Related)
			if cue != 0 || r.passages[j].form == heading {
				return cue
			}
		}
		return 0
	}
	before := nearest(i-1, -1)
	after := nearest(i+1, 1)
	awaitsWhy := before == 0 && after.Has(cues.Why|cues.How) && !p.labelled && !p.cue.Has(cues.Changes)
	isPartOfExplanation := p.form >= bullet && p.underSupport && before != 0
	isBetweenWhyAndHow := before.Has(cues.Why) && after.Has(cues.How)
	return !awaitsWhy && !isPartOfExplanation && !isBetweenWhyAndHow && !endsInColon(r.text(*previous))
}

// rank orders passages by structural importance: headings by their level, then labelled paragraphs, and so on.
func (p *passage) rank() int {
	const belowAnyHeading = 7
	if p.form == heading {
		return int(p.level)
	}
	return belowAnyHeading + int(is(!p.labelled)) + 2*int(is(p.form >= bullet))
}

type cutCandidate struct {
	at      int
	signals [16]float64
}

func (m *model) cutCandidates(r *reading) []cutCandidate {
	turnsAt, turnChance := m.sharpestTurn(r)
	sections, _ := r.sections()
	ruleStarts := r.ruleStarts()
	peers := map[int]int{}
	for i := r.first; i < len(r.passages); i++ {
		peers[r.passages[i].rank()]++
	}
	var candidates []cutCandidate
	for i := r.first + 1; i < len(r.passages); i++ {
		if !r.mayCutAt(i) {
			continue
		}
		// Compare two stretches: from this passage to the next one of the same rank, and from the
		// previous one of that rank to here.
		p := &r.passages[i]
		from := i - 1
		to := i + 1
		isPeer := func(j int) bool { return r.passages[j].rank() <= p.rank() && !r.passages[j].explains() }
		for from > r.first && !isPeer(from) {
			from--
		}
		for to < len(r.passages) && !isPeer(to) {
			to++
		}
		own := r.termsOf(i, to)
		previous := r.termsOf(from, i)
		// In a note with many sections, a generic heading such as "Tests" or "Sources" may start a fact like any other.
		const many = 4
		dividing := slices.Contains(sections, i) ||
			p.form == heading && len(sections) >= many && p.rank() == r.passages[sections[1]].rank()
		candidates = append(candidates, cutCandidate{i, [...]float64{
			is(dividing), is(dividing) * logOf(len(sections)), is(slices.Contains(ruleStarts, i)),
			is(p.form == heading), is(p.labelled), is(p.form >= bullet), is(p.dependent && !dividing),
			is(p.cue.Has(cues.Adds | cues.Changes)),
			is(r.passages[i-1].cue.Has(cues.How | cues.Related)), logOf(min(r.lengthOf(r.first, i), 3*introduction)),
			is(i == turnsAt) * turnChance, is(r.passages[from].rank() > p.rank() &&
				!anyCue(r.passages[:i], cues.Why|cues.How)),
			logOf(r.lengthOf(i, to)), logOf(peers[p.rank()]),
			cosine(own.Shared(previous), len(own), len(previous)), cosine(own.Shared(r.topic), len(own), len(r.topic)),
		}})
	}
	return candidates
}

func (r *reading) termsOf(from, to int) words.Set {
	const mostTokens = 400
	tokens := r.In(memory.Span{Start: r.passages[from].Start, End: r.passages[to-1].End})
	return words.SetOf(nil, tokens[:min(len(tokens), mostTokens)])
}

// sections returns the passages at which the note divides best: its headings,
// else its bold lead-ins, else its paragraphs, else its list items.
func (r *reading) sections() (starts []int, kind string) {
	for _, division := range divisions {
		starts = starts[:0]
		for i := r.first; i < len(r.passages); i++ {
			p := &r.passages[i]
			if !p.underSupport && division.starts(p) {
				starts = append(starts, i)
			}
		}
		if len(starts) > 0 && r.lengthOf(r.first, starts[0]) > introduction {
			starts = slices.Insert(starts, 0, r.first)
		}
		if len(starts) > 1 {
			// An introduction goes with the first section.
			starts[0] = r.first
			return starts, division.kind
		}
	}
	return nil, ""
}

// introduction is the longest text before the first section that does not count as a fact of its own.
const introduction = 300

var divisions = []struct {
	kind   string
	starts func(*passage) bool
}{
	{"section", func(p *passage) bool { return p.form == heading && p.level <= 2 }},
	{"section", func(p *passage) bool { return p.form == heading }},
	{"labelled part", func(p *passage) bool { return p.form == paragraph && p.labelled }},
	{"labelled part", func(p *passage) bool { return p.labelled }},
	{"passage", func(p *passage) bool { return p.form == paragraph && !p.dependent && len(p.terms) >= substantial }},
	{"item", func(p *passage) bool { return p.form >= bullet }},
}
