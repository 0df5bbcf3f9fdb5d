// Package facts judges whether a note holds one fact or several. It tries the
// plain signs first, and weighs the softer ones only if there is none.
package facts

import (
	"slices"
	"strings"
	"sync"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/document"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// Verdict is empty for a note that seems to hold one fact.
type Verdict struct {
	// Evidence gives the reason, in plain words.
	Evidence string
	// Starts holds the opening words of each fact.
	Starts []memory.Span
}

// reading is a note split into passages.
type reading struct {
	*document.Document
	passages []passage
	// first is the index of the first passage below the title.
	first int
	// topic holds the terms by which the note announces itself: name, description and title.
	topic   words.Set
	length  int
	spreads []termSpread
	table   []int32
	cuts    []split
	// terms is the memory behind the terms of all passages.
	terms words.Set
}

const (
	// mostPassages bounds the work on a huge note; its start is enough to judge it by.
	mostPassages = 400
	mostStarts   = 20
)

// Judge looks at one note alone, so that other notes never change its verdict.
func Judge(note *document.Document) Verdict {
	r := readings.Get().(*reading)
	defer readings.Put(r)
	r.read(note)
	verdict := r.plainSigns()
	if verdict.Starts == nil {
		verdict = r.sprawl()
	}
	verdict.Starts = verdict.Starts[:min(len(verdict.Starts), mostStarts)]
	return verdict
}

// readings lets one note use the memory of the last.
var readings = sync.Pool{New: func() any { return new(reading) }}

func (r *reading) read(note *document.Document) {
	*r = reading{
		Document: note, passages: outline(r.passages[:0], note.Note),
		spreads: r.spreads[:0], table: r.table, cuts: r.cuts, terms: slices.Grow(r.terms[:0], len(note.Body)),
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
		r.first, title = 1, r.passages[0].terms
	}
	r.topic = words.Union(note.Headline, title)
}

func (r *reading) plainSigns() Verdict {
	if r.first >= len(r.passages) {
		return Verdict{}
	}
	for _, sign := range []func() Verdict{r.repeatedWhy, r.announcedMix, r.unrelatedStatements, r.changeOfSubject, r.appendedFact} {
		if verdict := sign(); len(verdict.Starts) > 1 {
			return verdict
		}
	}
	return Verdict{}
}

// leads returns the opening words of the passages at the given indexes.
func (r *reading) leads(indexes ...int) []memory.Span {
	spans := make([]memory.Span, len(indexes))
	for i, index := range indexes {
		spans[i] = r.passages[index].lead
	}
	return spans
}

// opensSubject reports whether a passage could be the start of a fact.
func (p *passage) opensSubject() bool { return !p.dependent && p.form != step }

// mayStartRule also takes a paragraph that opens with "When" or "If", as many rules do.
func (p *passage) mayStartRule() bool {
	return p.form <= heading && (!p.dependent || !p.underSupport && p.cue.Has(cues.Continues) && !p.cue.Has(cues.Refers))
}

func (r *reading) text(p passage) string { return r.Note.Slice(p.Span) }

// openingWords quotes how a passage starts, up to its first punctuation.
func openingWords(text string) string {
	text = strings.TrimLeft(text, "* ")
	_, rest := cues.Leading(text)
	return `"` + strings.Join(strings.Fields(text[:len(text)-len(rest)]), " ") + `"`
}

func anyCue(passages []passage, section cues.Cue) bool {
	return slices.ContainsFunc(passages, func(p passage) bool { return p.cue.Has(section) })
}
