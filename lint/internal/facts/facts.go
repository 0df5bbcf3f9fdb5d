// Package facts judges whether a note holds one fact or several, and where each starts.
package facts

import (
	"slices"
	"sync"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/document"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// Verdict is zero for a note that seems to hold one fact.
type Verdict struct {
	// Confidence is the chance, from 0 to 1, that the note holds several.
	Confidence float64
	// Evidence gives the reason, in plain words.
	Evidence string
}

// Sure returns the confidence above which verdicts were rarely wrong on the training notes.
func Sure() float64 { return fitted.sure }

// Judge looks at one note alone, so that other notes never change its verdict.
func Judge(note *document.Document) Verdict {
	r := read(note)
	defer readings.Put(r)
	return fitted.judge(r)
}

// Starts returns the opening words of each fact of a note that was judged to hold several.
func Starts(note *document.Document) []memory.Span {
	r := read(note)
	defer readings.Put(r)
	return fitted.starts(r)
}

// reading is a note split into passages, with the buffers used to analyse it.
type reading struct {
	*document.Document
	passages []passage
	// first is the index of the first passage below the title.
	first int
	// topic holds the terms of the note's name, description and title.
	topic  words.Set
	length int
	// The remaining fields are buffers that are reused from one note to the next.
	spreads []termSpread
	table   []int32
	turns   []turn
	terms   words.Set
}

// mostPassages limits the work on a huge note, which is judged by its start.
const mostPassages = 400

var readings = sync.Pool{New: func() any { return new(reading) }}

func read(note *document.Document) *reading {
	r := readings.Get().(*reading)
	*r = reading{
		Document: note, passages: outline(r.passages[:0], note.Note),
		spreads: r.spreads[:0], table: r.table, turns: r.turns, terms: slices.Grow(r.terms[:0], len(note.Body)),
	}
	room := r.terms
	for i := range r.passages {
		p := &r.passages[i]
		p.terms = words.SetOf(room, note.In(p.Span))
		room = p.terms[len(p.terms):]
		r.length += p.length
	}
	var title words.Set
	if len(r.passages) > 0 && isTitle(r.passages, 0) {
		r.first = 1
		title = r.passages[0].terms
	}
	r.topic = words.Union(note.Headline, title)
	return r
}

func (r *reading) text(p passage) string { return r.Note.Slice(p.Span) }

func (r *reading) lengthOf(from, to int) int {
	length := 0
	for i := from; i < to; i++ {
		length += r.passages[i].length
	}
	return length
}

// opensSubject reports whether a passage could be the start of a fact.
func (p *passage) opensSubject() bool { return !p.dependent && p.form != step }

// mayStartRule is like opensSubject, but also accepts a paragraph that opens with "When" or "If", as many rules do.
func (p *passage) mayStartRule() bool {
	opensCondition := !p.underSupport && p.cue.Has(cues.Continues) && !p.cue.Has(cues.Refers)
	return p.form <= heading && (!p.dependent || opensCondition)
}

func (p *passage) explains() bool { return p.cue.Has(cues.Why | cues.How | cues.Related) }

func anyCue(passages []passage, section cues.Cue) bool {
	return slices.ContainsFunc(passages, func(p passage) bool { return p.cue.Has(section) })
}
