package facts

import (
	"strings"

	"mnemolint/lint/memory"
	"mnemolint/rules/internal/dates"
	"mnemolint/rules/internal/words"
)

// passage is a heading, a paragraph or a top-level list item, with the code,
// tables and nested lists that follow it.
type passage struct {
	memory.Span
	// lead is the heading, the bold lead-in or else the first line.
	lead memory.Span
	form form
	cue  cue
	// labelled is set for a heading or a bold lead-in.
	labelled bool
	// dependent is set if the passage serves the one before: it has a label such
	// as Why, stands under one, follows a colon, or opens with "It" or "So".
	dependent bool
	// underSupport is set within a section such as Steps or Timeline.
	underSupport bool
	dated        bool
	level        uint8
	length       int
}

type form uint8

const (
	paragraph form = iota
	heading
	bullet
	step
)

// outline splits a note's body into passages.
func outline(note *memory.File) []passage {
	passages := make([]passage, 0, min(len(note.Blocks)+2, 256))
	for _, block := range note.Blocks {
		opens := block.Kind == memory.Heading || block.Kind == memory.Paragraph && block.Depth == 0 && !block.Quoted ||
			block.Kind == memory.ListItem && block.Depth == 1
		if !opens && len(passages) > 0 {
			last := &passages[len(passages)-1]
			if last.End = block.End; !block.IsCode() {
				last.length += words.Length(note.Slice(block.Span))
			}
			continue
		}
		if block.IsCode() {
			continue
		}
		for rest := block.Span; rest.Start < rest.End; {
			part := rest
			if block.Kind == memory.Paragraph {
				part.End = nextLabelledLine(note, rest)
			}
			passages = append(passages, newPassage(note, block, part))
			rest.Start = part.End
		}
	}
	markDependents(note, passages)
	return passages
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
		if sections, rest := leadingCue(line); boldLead(line) > 0 || sections.has(why|how|related) && endsLabel(rest) {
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
	if i := strings.Index(text[2:min(len(text), longest)], "**"); i > 0 {
		return i + len("****")
	}
	return 0
}

// endsLabel reports whether the words before rest were a whole label, give or
// take a number or a remark in brackets.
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
	if n := boldLead(text); n > 0 && !p.labelled {
		p.lead.End, p.labelled = span.Start+n, true
	}
	const leadLength = 48
	p.dated = dates.HasAbsolute(text[:min(len(text), max(leadLength, boldLead(text)))])

	lead := strings.TrimLeft(note.Slice(p.lead), "0123456789.) ")
	sections, rest := leadingCue(lead)
	if article := strings.TrimLeft(lead, "*"); p.labelled && len(article) > 4 && strings.EqualFold(article[:4], "the ") && sections == 0 {
		sections, rest = leadingCue(article[4:])
	}
	switch {
	case endsLabel(rest), sections.has(how) && p.labelled, sections.has(related) && strings.Contains(rest[:min(len(rest), 8)], "["):
		p.cue = sections
	case sections.has(why|how) && p.labelled:
		// "Why it failed" supports, but is not the Why of a second rule.
		p.cue = support
	case p.labelled:
		p.cue = sections & (adds | changes)
	default:
		p.cue = sections & (continues | adds | changes)
	}
	if len(note.Links) > 0 && strings.HasPrefix(text, "[") && p.length < 200 && p.form == paragraph {
		p.cue |= related
	}
	return p
}

func markDependents(note *memory.File, passages []passage) {
	var supportLevel uint8
	introduced, supporting := false, false
	for i := range passages {
		p := &passages[i]
		isSupport := p.cue.has(why | how | related | support)
		switch p.form {
		case heading:
			if supportLevel == 0 || p.level <= supportLevel {
				if supportLevel = 0; isSupport && p.level > 1 {
					supportLevel = p.level
				}
			}
			introduced, supporting = false, false
		case paragraph:
			p.dependent = introduced && passages[i-1].form == paragraph
			introduced, supporting = endsInColon(note.Slice(p.Span)), isSupport
		case bullet, step:
			p.dependent = introduced || supporting
			p.underSupport = supporting
		}
		p.underSupport = p.underSupport || supportLevel > 0 || isSupport
		p.dependent = p.dependent || p.underSupport || p.cue.has(continues)
	}
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "* \r\n")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
