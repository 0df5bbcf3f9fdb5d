package facts

import (
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/dates"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// signals are the model's input features for one note. Counts are stored as logarithms.
type signals [signalCount]float64

const (
	// vocabulary counts the distinct terms, and openings the passages that could start a fact.
	vocabulary = iota
	openings
	// offTopic is the share of the text in passages that barely touch the note's topic.
	offTopic
	// cohesion is the mean cosine similarity between pairs of passages.
	cohesion
	// explained is 1 if the note has a Why or a How to apply; rules counts the further statements that have their own.
	explained
	rules
	// afterHow is the share of the text that follows the How to apply without being part of it.
	afterHow
	// supporting is the share of the text under labels such as Cause and Fix, or in numbered steps.
	supporting
	supportLabels
	steps
	headings
	boldBullets
	datedParts
	// onName is the share of the passages that use a word of the file's name, and nameLength counts those words.
	onName
	nameLength
	// containerName is 1 for a name such as "conventions" or "status".
	containerName
	// commas counts the commas and semicolons of the description.
	commas
	// turning is the highest probability that the subject changes at some passage.
	turning
	signalCount
)

// substantial is the number of terms under which a passage is too short to compare.
const substantial = 8

func (r *reading) signals(turnChance float64) signals {
	stem := memory.WithoutTypePrefix(r.Note.Stem())
	name := words.Union(words.Terms(stem))
	var counts [signalCount]int
	var compared []words.Set
	topic, afterHowSeen := r.topic, false
	for i := r.first; i < len(r.passages); i++ {
		p := &r.passages[i]
		tally := func(signal int, condition bool, amount int) {
			if condition {
				counts[signal] += amount
			}
		}
		serves := p.underSupport && !p.explains() || p.form == step && !p.labelled
		tally(openings, p.opensSubject(), 1)
		tally(afterHow, afterHowSeen && !p.underSupport, p.length)
		tally(supporting, serves, p.length)
		tally(supportLabels, p.cue.Has(cues.Support) && !p.explains(), 1)
		tally(steps, p.form == step, 1)
		tally(headings, p.form == heading && !p.underSupport, 1)
		tally(boldBullets, p.form == bullet && p.labelled && !p.underSupport, 1)
		tally(datedParts, p.labelled && dates.HasAbsolute(r.Note.Slice(p.lead)), 1)
		afterHowSeen = afterHowSeen || p.cue.Has(cues.How)
		if len(p.terms) < substantial {
			continue
		}
		// Without a description, the first passage says what the note is about.
		compared = append(compared, p.terms)
		if len(compared) == 1 && len(topic) < substantial {
			topic = words.Union(topic, p.terms[:min(len(p.terms), 3*substantial)])
		}
		tally(offTopic, p.terms.Shared(topic) <= 1, p.length)
		tally(onName, p.terms.Shared(name) > 0, 1)
	}
	// Scripts that give a term for each pair of characters have more terms than words.
	const lettersPerTerm = 9
	counts[vocabulary], counts[rules], counts[nameLength] = min(len(r.spread()), r.length/lettersPerTerm),
		len(r.ruleStarts())-1, len(name)
	for _, mark := range []string{",", ";", "，", "、", "；"} {
		counts[commas] += strings.Count(r.Note.Description(), mark)
	}

	var s signals
	for signal, count := range counts {
		s[signal] = logOf(count)
	}
	for _, signal := range []int{offTopic, afterHow, supporting} {
		s[signal] = float64(counts[signal]) / float64(max(1, r.length))
	}
	s[onName] = float64(counts[onName]+1) / float64(len(compared)+2)
	s[cohesion], s[turning] = meanCosine(compared), turnChance
	s[explained], s[containerName] = is(anyCue(r.passages, cues.Why|cues.How)),
		is(cues.In(stem, cues.Container|cues.Mixed))
	return s
}

func meanCosine(passages []words.Set) float64 {
	const mostCompared, typical = 16, 0.15
	passages = passages[:min(len(passages), mostCompared)]
	// Start with one typical value, so that a note with few passages does not get an extreme mean.
	sum := typical
	pairs := 1 + len(passages)*(len(passages)-1)/2
	for i, a := range passages {
		for _, b := range passages[:i] {
			sum += cosine(a.Shared(b), len(a), len(b))
		}
	}
	return sum / float64(pairs)
}

// ruleStarts returns the first passage, and each later statement that has its own Why or How to apply.
func (r *reading) ruleStarts() []int {
	var starts []int
	for _, label := range []cues.Cue{cues.Why, cues.How} {
		starts = append(starts[:0], r.first)
		claim, isExplained := -1, false
		for i := r.first; i < len(r.passages); i++ {
			p := &r.passages[i]
			switch {
			case p.cue.Has(label):
				if isExplained && claim >= 0 {
					starts = append(starts, claim)
				}
				claim, isExplained = -1, true
			case p.mayStartRule() && (claim < 0 || p.form == heading && r.passages[claim].form != heading):
				claim = i
			// Text before the first rule's How or Related section still belongs to that rule.
			case p.explains() && label == cues.Why:
				claim = -1
			}
		}
		if len(starts) > 1 {
			break
		}
	}
	return starts
}
