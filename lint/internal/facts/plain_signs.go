package facts

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// sign is a verdict that needs no statistics, and where it sees the facts start.
type sign struct {
	Verdict
	starts []memory.Span
}

const (
	// saysSo is the confidence where the note's own words say that it mixes things, and
	// seemsSo where its parts only have nothing in common.
	saysSo, seemsSo = 0.999, 0.5
	// shortNote is the length up to which words that do not recur are a sign. In a longer note some recur by chance.
	shortNote = 700
)

// unit is a part of a short note that stands on its own, with all that supports it.
type unit struct {
	lead  memory.Span
	terms words.Set
	cue   cues.Cue
	// labelled is set for a heading or a bold lead-in.
	labelled bool
}

// plainSign finds the short note whose parts have no word in common.
func (r *reading) plainSign() sign {
	if starts := r.ruleStarts(); len(starts) > 1 && r.length <= shortNote {
		return sign{Verdict{saysSo, ownReasons(len(starts))}, r.leads(starts)}
	} else if len(starts) > 1 {
		return sign{Verdict: Verdict{seemsSo, ownReasons(len(starts))}}
	} else if r.length > shortNote {
		return sign{}
	}
	opening, _, announces := strings.Cut(r.text(r.passages[r.first]), ":")
	const shortOpening = 32
	announces = announces && len(opening) <= shortOpening && cues.In(opening, cues.Container|cues.Mixed)
	units := r.units(announces)
	subjects := r.subjectsOf(units)
	phrase, mixed := cues.Find(opening, cues.Mixed)
	if announces && mixed && len(subjects) < 2 {
		return sign{Verdict: Verdict{saysSo, fmt.Sprintf("it says so itself (%q)", phrase)}}
	}
	if len(subjects) < 2 || 3*len(subjects) < 2*len(units) {
		return sign{}
	}
	found := sign{
		Verdict: Verdict{
			seemsSo, fmt.Sprintf("%d of its parts stand on their own and have no word in common", len(subjects)),
		},
	}
	for _, u := range subjects {
		found.starts = append(found.starts, u.lead)
	}
	announcing := r.Note.Stem() + " " + r.Note.Description()
	i := slices.IndexFunc(subjects[1:], func(u unit) bool { return u.cue.Has(cues.Changes) })
	if i >= 0 {
		found.Verdict = Verdict{
			saysSo, fmt.Sprintf("it changes the subject on line %d, in so many words",
				r.Note.Position(subjects[i+1].lead.Start).Line),
		}
	} else if len(subjects) > 2 && (announces || cues.In(announcing, cues.Container|cues.Mixed)) {
		found.Verdict = Verdict{saysSo, found.Evidence + ", and it is named as a collection"}
	} else if second := subjects[1]; len(subjects) == 2 && !second.cue.Has(cues.Adds) &&
		(!second.labelled || !subjects[0].labelled) {
		// Two bare statements are most often a fact and its reason.
		return sign{}
	}
	return found
}

// units returns the passages that stand on their own, or the sentences of a note of one paragraph.
// If announced, the first only says that a collection follows.
func (r *reading) units(announced bool) []unit {
	var units []unit
	add := func(u unit, standsAlone bool) {
		last := len(units) - 1
		if last >= 0 && (!standsAlone || len(u.terms) < 2 && !u.labelled) {
			units[last].terms = words.Union(units[last].terms, u.terms)
		} else {
			units = append(units, u)
		}
	}
	passages := r.passages[r.first:]
	if p := passages[0]; len(passages) == 1 && p.form == paragraph {
		for all := sentences.FromString(r.text(p)); all.Next(); {
			span := memory.Span{Start: p.Start + all.Start(), End: p.Start + all.End()}
			first, _ := utf8.DecodeRuneInString(all.Value())
			cue := cueOf(all.Value(), false)
			// The library ends a sentence at every line end, also in wrapped prose.
			add(unit{
				lead: span, terms: words.SetOf(nil, r.In(span)), cue: cue,
			}, !unicode.IsLower(first) && !cue.Has(cues.Continues) && !leansBack(all.Value()))
		}
		return units
	}
	underHeading := false
	announced = announced && len(passages) > 1
	if announced {
		passages = passages[1:]
	}
	for _, p := range passages {
		// A list under a sentence or a title spells that out, and a numbered one is a procedure.
		spellsOut := p.form == step || p.form == bullet && (r.first > 0 || passages[0].form != bullet)
		mayStandAlone := announced || !p.dependent && !spellsOut
		opensAnew := p.form == heading || !underHeading && (p.labelled || !leansBack(r.text(p)))
		add(unit{p.lead, p.terms, p.cue, p.labelled}, mayStandAlone && opensAnew)
		underHeading = underHeading || p.form == heading
	}
	return units
}

// leansBack reports whether a sentence needs the one before: it has a word such as "it" or "instead".
func leansBack(sentence string) bool {
	opening, _ := cues.Leading(sentence)
	return !opening.Has(cues.Changes|cues.Adds) && cues.In(sentence, cues.Refers)
}

// subjectsOf returns the units that share no word with any before them, nor with the note's name as an earlier one does.
func (r *reading) subjectsOf(units []unit) []unit {
	name := words.Union(words.Terms(r.Note.Name() + " " + r.Note.Stem()))
	if r.first > 0 {
		name = words.Union(name, r.passages[0].terms)
	}
	var subjects []unit
	for i, u := range units {
		sharesWords := func(earlier unit) bool {
			return u.terms.Shared(earlier.terms) > 0 || u.terms.Shared(name) > 0 && earlier.terms.Shared(name) > 0
		}
		if !slices.ContainsFunc(units[:i], sharesWords) {
			subjects = append(subjects, u)
		}
	}
	return subjects
}
