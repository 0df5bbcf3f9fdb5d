package facts

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// statement is a sentence or passage that stands on its own, with all that supports it.
type statement struct {
	lead   memory.Span
	terms  words.Set
	headed bool
}

// shortNote is the length up to which words that do not recur are a sign. In a
// longer note some recur by chance, and sprawl takes over.
const shortNote = 1200

// unrelatedStatements finds the short note whose lines have nothing to do with each other.
func (r *reading) unrelatedStatements() Verdict {
	if r.length > shortNote {
		return Verdict{}
	}
	statements, kind := r.statements(), "parts"
	if len(statements) == 1 {
		statements, kind = r.unconnectedSentences(), "sentences"
	}
	groups := group(statements, r.subject())
	// Two may be a fact and its reason, unless each has a heading of its own.
	enough := len(groups) >= 3 || len(groups) == 2 && len(statements) == 2 && statements[0].headed && statements[1].headed
	if !enough || 3*len(groups) < 2*len(statements) || r.isSequence(statements) || r.isUnlabelledRule(statements) {
		return Verdict{}
	}
	return Verdict{fmt.Sprintf("%d of its %s stand on their own and have next to no word in common", len(groups), kind), groups}
}

// isSequence spots steps without numbers, and a story told in a few lines.
func (r *reading) isSequence(statements []statement) bool {
	orders, told := 0, 0
	for _, s := range statements {
		if text := r.Note.Slice(s.lead); isOrder(text) {
			orders++
		} else if isInPast(text) {
			told++
		}
	}
	return 3*orders >= 2*len(statements) || 3*told >= 2*len(statements)
}

// isUnlabelledRule spots a prohibition, its reason and what to do, with no Why or How to mark them.
func (r *reading) isUnlabelledRule(statements []statement) bool {
	opening, _ := cues.Leading(r.Note.Slice(statements[0].lead))
	return len(statements) == 3 && opening.Has(cues.Forbids) && !isStatement(r.Note.Slice(statements[2].lead))
}

// subject returns the terms that name the note's one subject. A description that is a list names several.
func (r *reading) subject() words.Set {
	text := r.Note.Name() + " " + r.Note.Stem()
	if r.first > 0 {
		text += " " + r.text(r.passages[0])
	}
	if description := r.Note.Description(); !strings.ContainsAny(description, ",;、，") && !strings.Contains(description, " and ") {
		text += " " + description
	}
	return words.Union(words.Terms(text))
}

func (r *reading) statements() []statement {
	passages := r.passages[r.first:]
	// A list belongs to the words above it, unless they only say that a list follows.
	underLead := r.first > 0 && !isContainer(r.text(r.passages[0]))
	if len(passages) > 1 && passages[0].form == paragraph && passages[1].form >= bullet && isContainer(r.text(passages[0])) {
		passages = slices.Clone(passages[1:])
		for i := range passages {
			passages[i].dependent = passages[i].cue.Has(cues.Continues | cues.Why | cues.How | cues.Related | cues.Support)
		}
	}
	numberedFacts := r.numbersStatements(passages)

	var statements []statement
	inSection := false
	for _, p := range passages {
		text := r.text(p)
		stands := !p.dependent && len(p.terms) > 0
		switch p.form {
		case heading:
			inSection = true
		case paragraph:
			stands = stands && !inSection && len(p.terms) >= 2 && isSentence(text) && (p.labelled || !refersBack(text))
			underLead = true
		case bullet, step:
			stands = stands && !inSection && !underLead && len(p.terms) >= 2 && isSentence(text) && !refersBack(text) &&
				(p.form == bullet || numberedFacts)
		}
		if stands || len(statements) == 0 {
			statements = append(statements, statement{p.lead, p.terms, p.form == heading && stands})
		} else {
			last := &statements[len(statements)-1]
			last.terms = words.Union(last.terms, p.terms)
		}
	}
	return statements
}

func isContainer(text string) bool {
	const fewWords = 4
	return len(words.Terms(text)) <= fewWords && cues.In(text, cues.Container|cues.Mixed)
}

// numbersStatements reports whether a numbered list holds statements, and so is no procedure.
func (r *reading) numbersStatements(passages []passage) bool {
	steps, statements := 0, 0
	for _, p := range passages {
		if p.form != step {
			continue
		}
		if steps++; p.dependent {
			return false
		} else if isStatement(r.text(p)) {
			statements++
		}
	}
	// "The client asks. The server answers." tells of one sequence, so some must say what is.
	return 3*statements >= 2*steps && slices.ContainsFunc(passages, func(p passage) bool { return cues.In(r.text(p), cues.States) })
}

// unconnectedSentences returns the sentences of a note of one paragraph, if each
// is a statement and none leans on another. Within a paragraph the bar is higher.
func (r *reading) unconnectedSentences() []statement {
	p := r.passages[r.first]
	if p.form != paragraph || anyCue(r.passages, cues.Why|cues.How) || len(r.passages) > r.first+2 {
		return nil
	}
	var statements []statement
	orders := 0
	for i, span := range sentences(r.Note, p.Span) {
		text := r.Note.Slice(span)
		if opening, _ := cues.Leading(text); i > 0 && (opening.Has(cues.Continues) || cues.In(text, cues.Refers)) {
			return nil
		}
		// Scripts without articles give no sign either way.
		hasOwnLine := r.Note.Line(span.Start) == span
		if !isStatement(text) && !hasOwnLine && words.Length(text) <= utf8.RuneCountInString(text) {
			orders++
		}
		if terms := words.SetOf(nil, r.In(span)); len(terms) >= 2 {
			statements = append(statements, statement{lead: span, terms: terms})
		}
	}
	if 3*orders > len(statements) {
		return nil
	}
	return statements
}

// group joins the statements that share words with each other or with the
// subject, and returns where each group starts.
func group(statements []statement, subject words.Set) []memory.Span {
	const termsPerChance = 14
	groupOf := make([]int, len(statements))
	for i, s := range statements {
		groupOf[i] = i
		for j, earlier := range statements[:i] {
			byChance := min(len(s.terms), len(earlier.terms)) / termsPerChance
			if s.terms.Shared(earlier.terms) > byChance || s.terms.Shared(subject) > 0 && earlier.terms.Shared(subject) > 0 {
				from, to := max(groupOf[i], groupOf[j]), min(groupOf[i], groupOf[j])
				for k := range groupOf[:i+1] {
					if groupOf[k] == from {
						groupOf[k] = to
					}
				}
			}
		}
	}
	var starts []memory.Span
	for i, s := range statements {
		if groupOf[i] == i {
			starts = append(starts, s.lead)
		}
	}
	return starts
}
