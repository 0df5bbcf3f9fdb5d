package facts

import (
	"fmt"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// repeatedWhy finds a note with several rules, each with its own Why or How to apply.
func (r *reading) repeatedWhy() Verdict {
	for _, label := range []struct {
		cue  cues.Cue
		name string
	}{{cues.Why, "Why"}, {cues.How, "How to apply"}} {
		starts := []int{r.first}
		claim, explained := -1, false
		for i := r.first; i < len(r.passages); i++ {
			switch p := &r.passages[i]; {
			case p.cue.Has(label.cue):
				if explained && claim >= 0 {
					starts = append(starts, claim)
				}
				claim, explained = -1, true
			case p.mayStartRule() && (claim < 0 || p.form == heading && r.passages[claim].form != heading):
				claim = i
			// What stands before the first rule's How or Related still belongs to it.
			case p.cue.Has(cues.Why|cues.How|cues.Related) && label.cue == cues.Why:
				claim = -1
			}
		}
		if len(starts) > 1 {
			return Verdict{fmt.Sprintf("%d statements each have their own %q", len(starts), label.name), r.leads(starts...)}
		}
	}
	return Verdict{}
}

// split describes the two sides of a place where a note could be cut.
type split struct {
	at int
	// before, after and shared count distinct terms; the Topic ones, those that are in the note's topic.
	before, after, shared   int
	beforeTopic, afterTopic int
}

func (s split) likeness() float64 { return cosine(s.shared, s.before, s.after) }

// splits returns each place where a passage of its own starts.
func (r *reading) splits() []split {
	// A term is before each cut past its first passage, and after each cut up to its last.
	r.cuts = append(r.cuts[:0], make([]split, len(r.passages)+1)...)
	deltas := r.cuts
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
	splits := deltas[:0]
	var s split
	const belowAnyHeading = 7
	top := uint8(belowAnyHeading)
	for i, p := range r.passages {
		d := deltas[i]
		s = split{i, s.before + d.before, s.after + d.after, s.shared + d.shared, s.beforeTopic + d.beforeTopic, s.afterTopic + d.afterTopic}
		if i >= r.first && p.form == heading {
			top = min(top, p.level)
		}
		// A subsection belongs to its section.
		if i > r.first && p.mayStartRule() && r.passages[i-1].form != heading && p.level <= top {
			splits = append(splits, s)
		}
	}
	return splits
}

// appendedFact finds a second subject below the first: the rest of the note
// shares few words with what came before, and few with the description.
func (r *reading) appendedFact() Verdict {
	var best split
	for _, s := range r.splits() {
		closed := anyCue(r.passages[:s.at], cues.How|cues.Related)
		least, likeness, topicShare := 35, 0.13, 0.35
		if closed {
			least, likeness, topicShare = 20, 0.16, 0.5
		}
		// The further the rest is from the topic, the more words it may share with the start.
		if s.beforeTopic >= 6 && 5*s.afterTopic <= s.beforeTopic {
			likeness += 0.06
		}
		leavesTopic := float64(s.afterTopic) < topicShare*float64(s.beforeTopic) || closed && s.beforeTopic == 0
		if s.after >= least && s.before >= least*2/3 && 3*s.after >= s.before && s.likeness() < likeness && leavesTopic && (closed || !r.tellsOneThing()) &&
			(best.at == 0 || s.likeness() < best.likeness()) {
			best = s
		}
	}
	if best.at == 0 {
		return Verdict{}
	}
	line := r.Note.Position(r.passages[best.at].Start).Line
	return Verdict{
		fmt.Sprintf("from line %d on it turns to something else, with few words in common with its start or its description", line),
		r.leads(r.first, best.at),
	}
}

// changeOfSubject finds an "Unrelated:" or an "Also," whose words bear it out.
func (r *reading) changeOfSubject() Verdict {
	const longestScanned = 1200
	for i := r.first; i < len(r.passages); i++ {
		p := r.passages[i]
		candidates := []memory.Span{p.Span}
		if r.length < longestScanned && p.form == paragraph {
			candidates = sentences(r.Note, p.Span)
		} else if !p.cue.Has(cues.Adds | cues.Changes) {
			continue
		}
		for _, span := range candidates {
			text := r.Note.Slice(span)
			opening, rest := cues.Leading(text)
			if span.Start == r.passages[r.first].Start || !opening.Has(cues.Adds|cues.Changes) || p.underSupport && !opening.Has(cues.Changes) {
				continue
			}
			added := words.SetOf(nil, r.In(memory.Span{Start: span.End - len(rest), End: p.End}))
			known := words.Union(words.SetOf(nil, r.In(memory.Span{End: span.Start})), words.Terms(r.Note.Name()))
			isNew := added.Shared(known)*8 <= len(added) && opening.Has(cues.Changes) && (!opening.Has(cues.SetOff) || !strings.HasPrefix(rest, " ")) ||
				added.Shared(known)*16 <= len(added) && opensClause(rest) && !refersBack(rest)
			if isNew && len(added) >= 2 {
				return Verdict{
					fmt.Sprintf("what follows %s on line %d has almost no word in common with the rest", openingWords(text), r.Note.Position(span.Start).Line),
					[]memory.Span{r.passages[r.first].lead, span},
				}
			}
		}
	}
	return Verdict{}
}

// opensClause tells "Also, the office moves" from "Also run the linter", which goes on with the same instruction.
func opensClause(rest string) bool {
	following, _ := cues.Leading(rest)
	return !strings.HasPrefix(rest, " ") || following.Has(cues.Article|cues.States)
}

// announcedMix takes a note at its word when it opens with "Two unrelated things".
func (r *reading) announcedMix() Verdict {
	const opening = 48
	first := r.passages[r.first]
	text := r.text(first)
	intro, _, found := strings.Cut(strings.Replace(text[:min(len(text), opening)], "：", ":", 1), ":")
	if !found {
		return Verdict{}
	}
	phrase, found := cues.Find(intro, cues.Mixed)
	if !found || len(words.Terms(intro)) > 3 {
		return Verdict{}
	}
	starts := clauses(r.Note, memory.Span{Start: first.Start + len(intro), End: first.End})
	for _, p := range r.passages[r.first+1:] {
		starts = append(starts, p.lead)
	}
	return Verdict{fmt.Sprintf("it says so itself (%q)", phrase), starts}
}
