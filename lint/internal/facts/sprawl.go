package facts

import (
	"fmt"
	"math"
	"slices"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/dates"
	"mnemolint/lint/internal/words"
)

// signals are the soft signs of a note that has grown to cover several things.
type signals [5]float64

const (
	// vocabulary is the logarithm of the number of distinct terms.
	vocabulary = iota
	// openings is the logarithm of the number of passages that stand on their own.
	openings
	// offTopic is the share of the text in passages that barely touch the note's topic.
	offTopic
	// cohesion is the mean cosine of two passages.
	cohesion
	// explained is 1 if the note has a Why or a How to apply, as one rule does.
	explained
)

// model is a logistic regression.
type model struct {
	bias    float64
	weights signals
}

// fitted comes from TestLeavingOwnersOut, which also validates it.
var fitted = model{-15.06, signals{vocabulary: 2.96, openings: 1.48, offTopic: 2.27, cohesion: -12.94, explained: -0.59}}

func (m model) score(measured signals) float64 {
	score := m.bias
	for i, weight := range m.weights {
		// The conversion forbids a fused multiply-add, which would differ between processors.
		score += float64(weight * measured[i])
	}
	return score
}

const (
	// threshold is above zero because a false alarm costs more than a miss.
	threshold = 1.1
	// substantial is the number of terms under which a passage is too short to compare.
	substantial = 8
)

// sprawl finds the status log, the overview and the list of lessons.
func (r *reading) sprawl() Verdict {
	if !r.maySprawl() {
		return Verdict{}
	}
	measured := r.signals()
	if fitted.score(measured) < threshold {
		return Verdict{}
	}
	starts, kind := r.sections()
	evidence := fmt.Sprintf("it runs to about %d words in %d %s", r.length/60*10, len(starts), kind)
	if dated := len(slices.DeleteFunc(slices.Clone(starts), func(i int) bool { return !isDated(r.text(r.passages[i])) })); dated > 1 {
		evidence += fmt.Sprintf(" (%d of them dated)", dated)
	}
	if measured[cohesion] < 0.12 {
		evidence += " that have few words in common"
	} else {
		evidence += ", with a wider vocabulary than one fact takes"
	}
	if share := measured[offTopic]; share >= 0.25 && r.Note.Description() != "" {
		evidence += fmt.Sprintf(", and %d%% of it barely touches its description", int(share*20)*5)
	}
	return Verdict{evidence, r.leads(starts...)}
}

func isDated(text string) bool {
	const leadLength = 48
	return dates.HasAbsolute(text[:min(len(text), max(leadLength, boldLead(text)))])
}

func (r *reading) maySprawl() bool {
	const shortest = 800
	if r.length < shortest || r.tellsOneThing() {
		return false
	}
	starts, _ := r.sections()
	return len(starts) > 1
}

// tellsOneThing spots a procedure or the story of an incident, which may be long and wide in its words.
func (r *reading) tellsOneThing() bool {
	if cues.In(r.Note.Stem(), cues.Container) {
		return false
	}
	serving, sections, supportSections := 0, 0, 0
	for _, p := range r.passages[r.first:] {
		// Numbered items with a bold claim each are a list of lessons, not steps.
		if p.underSupport || p.form == step && (!p.labelled || p.length < 300) {
			serving += p.length
		}
		if p.form == heading {
			if sections++; p.underSupport {
				supportSections++
			}
		}
	}
	const mostElse = 1500
	isMostlySupport := 3*serving >= 2*r.length && r.length-serving < mostElse
	return isMostlySupport || supportSections >= 3 && 2*supportSections > sections && r.length < 8*mostElse
}

func (r *reading) signals() signals {
	const mostCompared = 24
	topic := r.topic
	var compared []words.Set
	standing, stray := 0, 0
	for _, p := range r.passages {
		if p.opensSubject() {
			standing++
		}
		if len(p.terms) < substantial {
			continue
		}
		// Without a description, the first passage says what the note is about.
		if compared = append(compared, p.terms); len(compared) == 1 && len(topic) < substantial {
			topic = words.Union(topic, p.terms[:min(len(p.terms), 3*substantial)])
		}
		if p.terms.Shared(topic) <= 1 {
			stray += p.length
		}
	}

	compared = compared[:min(len(compared), mostCompared)]
	// A typical value, for a note with nothing to compare.
	sum, pairs := 0.15, 1
	if len(compared) > 1 {
		sum, pairs = 0, len(compared)*(len(compared)-1)/2
	}
	for i, a := range compared {
		for _, b := range compared[:i] {
			sum += cosine(a.Shared(b), len(a), len(b))
		}
	}
	// Scripts that give a term for each pair of characters have more terms than words.
	const lettersPerTerm = 9
	distinct := min(len(r.spread()), r.length/lettersPerTerm)
	measured := signals{
		vocabulary: math.Log(float64(1 + distinct)),
		openings:   math.Log(float64(1 + standing)),
		offTopic:   float64(stray) / float64(r.length),
		cohesion:   sum / float64(pairs),
	}
	if anyCue(r.passages, cues.Why|cues.How) {
		measured[explained] = 1
	}
	return measured
}

// sections returns the passages at which the note divides best: its headings,
// else its bold lead-ins, else its paragraphs, else its list items.
func (r *reading) sections() (starts []int, kind string) {
	for _, division := range divisions {
		starts = starts[:0]
		for i := r.first; i < len(r.passages); i++ {
			if p := &r.passages[i]; !p.underSupport && division.starts(p) {
				starts = append(starts, i)
			}
		}
		if len(starts) > 0 && r.lengthBefore(starts[0]) > introduction {
			starts = slices.Insert(starts, 0, r.first)
		}
		if len(starts) > 1 {
			return starts, division.kind
		}
	}
	return nil, ""
}

// introduction is the most that may come before the first section without being a fact itself.
const introduction = 300

var divisions = []struct {
	kind   string
	starts func(*passage) bool
}{
	{"sections", func(p *passage) bool { return p.form == heading && p.level <= 2 }},
	{"sections", func(p *passage) bool { return p.form == heading }},
	{"labelled parts", func(p *passage) bool { return p.form == paragraph && p.labelled }},
	{"labelled parts", func(p *passage) bool { return p.labelled }},
	{"passages", func(p *passage) bool { return p.form == paragraph && !p.dependent && len(p.terms) >= substantial }},
	{"items", func(p *passage) bool { return p.form >= bullet }},
}

func (r *reading) lengthBefore(index int) int {
	length := 0
	for _, p := range r.passages[r.first:index] {
		length += p.length
	}
	return length
}
