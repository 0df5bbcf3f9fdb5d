package facts

import (
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// passage is a heading, a paragraph or a top-level list item, with the code,
// tables and nested lists that follow it.
type passage struct {
	memory.Span
	// lead is the heading, the bold lead-in or else the first line.
	lead memory.Span
	form form
	cue  cues.Cue
	// labelled is set for a heading or a bold lead-in.
	labelled bool
	// dependent is set if the passage continues the previous one: it has or is under a label such as Why, follows a
	// colon, or opens with "It" or "So".
	dependent bool
	// underSupport is set within a section such as Steps or Timeline.
	underSupport bool
	level        uint8
	length       int
	// terms is sorted, and holds each term once.
	terms words.Set
}

type form uint8

const (
	paragraph form = iota
	heading
	bullet
	step
)

// outline splits a note's body into passages, which it appends to an empty slice.
func outline(passages []passage, note *memory.File) []passage {
	for _, block := range note.Blocks {
		if len(passages) >= mostPassages {
			break
		}
		isOuterParagraph := block.Kind == memory.Paragraph && block.Depth == 0 && !block.Quoted
		opens := block.Kind == memory.Heading || isOuterParagraph || block.Kind == memory.ListItem && block.Depth == 1
		if !opens && len(passages) > 0 {
			last := &passages[len(passages)-1]
			last.End = block.End
			if !block.IsCode() {
				last.length += words.Length(note.Slice(block.Span))
			}
			continue
		}
		if block.IsCode() {
			continue
		}
		for rest := block.Span; rest.Start < rest.End; {
			part := rest
			if block.Kind == memory.Paragraph && len(passages) < mostPassages {
				part.End = nextLabelledLine(note, rest)
			}
			passages = append(passages, newPassage(note, block, part))
			rest.Start = part.End
		}
	}
	markDependents(note, passages)
	return passages
}

// isTitle reports whether the passage is the heading of the whole note.
func isTitle(passages []passage, i int) bool {
	return i == 0 && passages[0].form == heading &&
		!slices.ContainsFunc(passages[1:], func(p passage) bool {
			return p.form == heading && p.level <= passages[0].level
		})
}

// nextLabelledLine finds a label, such as "**Why:**", that starts a line within a paragraph.
func nextLabelledLine(note *memory.File, span memory.Span) int {
	for offset := span.Start; ; {
		i := strings.IndexByte(note.Text[offset:span.End], '\n')
		if i < 0 {
			return span.End
		}
		before := strings.TrimSpace(note.Text[offset : offset+i])
		offset += i + 1
		line := note.Text[offset:span.End]
		if !endsSentence(before) {
			continue
		}
		sections, rest := cues.Leading(line)
		if boldLead(line) > 0 || sections.Has(cues.Why|cues.How|cues.Related) && endsLabel(rest) {
			return offset
		}
	}
}

func endsSentence(line string) bool {
	line = strings.TrimRight(line, "*)\"`]")
	return line != "" && (strings.ContainsAny(line[len(line)-1:], ".!?") || strings.HasSuffix(line, "。"))
}

// boldLead returns the length of the bold words that text starts with, or 0.
func boldLead(text string) int {
	const longest = 300
	if !strings.HasPrefix(text, "**") {
		return 0
	}
	i := strings.Index(text[2:min(len(text), longest)], "**")
	if i > 0 {
		return i + len("****")
	}
	return 0
}

// endsLabel reports whether rest begins with the end of a label, allowing for a number or a remark in brackets.
func endsLabel(rest string) bool {
	rest = strings.TrimLeft(rest, " \u00a0\u202f*_0123456789-")
	return rest == "" || strings.ContainsAny(rest[:1], ":(?.\r\n/&") || strings.HasPrefix(rest, "：") ||
		strings.HasPrefix(rest, "—") || strings.HasPrefix(rest, "（")
}

func newPassage(note *memory.File, block memory.Block, span memory.Span) passage {
	text := note.Slice(span)
	p := passage{Span: span, lead: span, length: words.Length(text), level: block.Level}
	switch {
	case block.Kind == memory.Heading:
		p.form, p.labelled = heading, true
	case block.Kind == memory.ListItem && block.Ordered:
		p.form = step
	case block.Kind == memory.ListItem:
		p.form = bullet
	}
	n := boldLead(text)
	if n > 0 && !p.labelled {
		p.lead.End = span.Start + n
		p.labelled = true
	}
	p.cue = cueOf(note.Slice(p.lead), p.labelled)
	links := note.Links
	if p.form == paragraph && len(links) > 0 && links[len(links)-1].End >= span.End-len(".") && text[0] == '[' {
		p.cue |= cues.Related
	}
	if p.cue.Has(cues.StepLabel) {
		p.cue |= cues.Support
	}
	return p
}

// cueOf returns the role that a passage's opening words signal.
func cueOf(lead string, labelled bool) cues.Cue {
	lead = strings.TrimLeft(lead, "0123456789.) ")
	sections, rest := cues.Leading(lead)
	if labelled && sections.Has(cues.Article) {
		sections, rest = cues.Leading(rest)
	}
	if sections.Has(cues.SetOff) && strings.HasPrefix(rest, " ") {
		return 0
	}
	next := strings.TrimLeft(rest, " :*")
	leadsToLinks := sections.Has(cues.Related) &&
		(strings.HasPrefix(next, "[") || labelled && len(strings.Fields(rest)) == 1)
	isShortSupport := sections.Has(cues.Support) && !sections.Has(cues.Continues) && len(rest) < 24
	switch {
	case sections.Has(cues.StepLabel) && (next == "" || next[0] < '0' || next[0] > '9'):
		return sections & cues.Support
	case endsLabel(rest), sections.Has(cues.How) && labelled, leadsToLinks:
		return sections
	case labelled && (sections.Has(cues.Why) || isShortSupport):
		// A longer label such as "Why it failed" is supporting text, but does not mark a second
		// rule as a bare "Why" does.
		return cues.Support
	case labelled:
		return sections & (cues.Adds | cues.Changes)
	}
	return sections & (cues.Continues | cues.Refers | cues.Adds | cues.Changes)
}

func markDependents(note *memory.File, passages []passage) {
	var supportLevel uint8
	introduced, supporting := false, false
	for i := range passages {
		p := &passages[i]
		isSupport := p.cue.Has(cues.Why | cues.How | cues.Related | cues.Support)
		switch p.form {
		case heading:
			if supportLevel == 0 || p.level <= supportLevel {
				supportLevel = 0
				if isSupport && !isTitle(passages, i) {
					supportLevel = p.level
				}
			}
			introduced, supporting = false, false
		case paragraph:
			p.dependent = introduced && passages[i-1].form == paragraph
			introduced = endsInColon(note.Slice(p.Span))
			supporting = isSupport
		case bullet, step:
			p.dependent = introduced || supporting
			p.underSupport = supporting
		}
		p.underSupport = p.underSupport || supportLevel > 0 || isSupport
		p.dependent = p.dependent || p.underSupport || p.cue.Has(cues.Continues)
	}
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "* \r\n")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
