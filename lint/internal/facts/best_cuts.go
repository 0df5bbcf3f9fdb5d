package facts

import (
	"slices"
	"strings"
	"unicode"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/dates"
	"mnemolint/lint/internal/document"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// BestCuts returns the best places to split a note, strongest first. For a dated log it returns none, and sets isLog.
func BestCuts(note *document.Document) (cuts []memory.Span, isLog bool) {
	r := read(note)
	defer readings.Put(r)
	if r.isLog() {
		return nil, true
	}
	plain := r.plainSign()
	if plain.starts != nil {
		return slices.DeleteFunc(slices.Clone(plain.starts[1:]), func(start memory.Span) bool {
			return namesNoSubject(r.Note.Slice(start))
		}), false
	}
	return r.leads(slices.DeleteFunc(fitted.cuts(r), func(i int) bool {
		p := r.passages[i]
		if p.labelled {
			return p.underSupport || namesNoSubject(r.Note.Slice(p.lead))
		}
		return p.underSupport || p.dependent
	})), false
}

// namesNoSubject reports whether a label is generic, such as "Why" or "Status", and so does not start a new subject.
func namesNoSubject(label string) bool {
	label = strings.TrimLeftFunc(label, func(r rune) bool { return !unicode.IsLetter(r) })
	cue, rest := cues.Leading(label)
	if cue.Has(cues.Article) && !cue.Has(cues.Template) {
		cue, rest = cues.Leading(rest)
	}
	rest, _, _ = strings.Cut(rest, "(")
	if cue.Has(cues.Why | cues.How | cues.Related) {
		return true
	}
	return cue.Has(cues.Support|cues.Template|cues.StepLabel) && (endsLabel(rest) || len(words.Terms(rest)) <= 1) &&
		len(strings.Fields(rest)) <= 3
}

// isLog reports whether a note is a running log, judging by its name or by the dates in its headings.
func (r *reading) isLog() bool {
	title := memory.WithoutTypePrefix(r.Note.Stem())
	start, _ := words.Next(title, max(0, strings.LastIndexAny(strings.TrimRight(title, "0123456789-_"), "-_")))
	if cues.In(title[start:], cues.Log) || cues.In(title, cues.Log) && dates.HasAbsolute(title) {
		return true
	}
	sections, _ := r.sections()
	dated, labels := 0, 0
	for i, p := range r.passages[r.first:] {
		if p.form == heading || slices.Contains(sections, i+r.first) {
			const opening = 120
			labels++
			if dates.HasAbsolute(r.Note.Text[p.lead.Start:min(p.lead.End, p.lead.Start+opening)]) {
				dated++
			}
		}
	}
	return dated >= 3 && 3*dated >= labels || dated == 2 && labels <= 3
}
