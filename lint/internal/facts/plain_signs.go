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

// sign is a verdict reached without statistics, with the places where the facts start.
type sign struct {
	Verdict
	starts []memory.Span
}

const (
	// saysSo is the confidence if the note itself says that it mixes subjects. seemsSo is the
	// confidence if its parts merely share no words.
	saysSo, seemsSo = 0.999, 0.5
	// shortNote is the longest note for which parts without shared words are evidence. In a
	// longer note, some words recur by chance.
	shortNote = 700
)

// unit is an independent statement in a short note, with its supporting text.
type unit struct {
	lead  memory.Span
	terms words.Set
	cue   cues.Cue
	// labelled is set for a heading or a bold lead-in.
	labelled bool
}

// plainSign returns a verdict for a short note whose parts have no word in common.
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
			saysSo, fmt.Sprintf("it changes the subject on line %d, and says so",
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

// units returns a note's independent passages, or its sentences if it is one paragraph. If announced is set, the first
// passage only introduces the rest and is skipped.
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
			// The sentence splitter breaks at every newline, so a piece that starts in lower case
			// continues the previous sentence.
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
		// Bullets under a sentence or a title only elaborate on it, and a numbered list is one procedure.
		spellsOut := p.form == step || p.form == bullet && (r.first > 0 || passages[0].form != bullet)
		mayStandAlone := announced || !p.dependent && !spellsOut
		opensAnew := p.form == heading || !underHeading && (p.labelled || !leansBack(r.text(p)))
		add(unit{p.lead, p.terms, p.cue, p.labelled}, mayStandAlone && opensAnew)
		underHeading = underHeading || p.form == heading
	}
	return units
}

// leansBack reports whether a sentence refers to the previous one, with a word such as "it" or "instead".
func leansBack(sentence string) bool {
	opening, _ := cues.Leading(sentence)
	return !opening.Has(cues.Changes|cues.Adds) && cues.In(sentence, cues.Refers)
}

// subjectsOf returns the units that start a new subject. Such a unit shares no word with an earlier one, and the two do
// not both match the note's name.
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
