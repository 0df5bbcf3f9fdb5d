package edit

import (
	"path"
	"strconv"
	"strings"
	"unicode"

	"mnemolint/lint/memory"
)

// indexLayout is how an index groups its entries.
type indexLayout struct {
	index       *memory.File
	newline     string
	style       entryStyle
	sections    []*indexSection
	byDirectory bool
	byType      bool
	// added counts the entries of each list that is opened anew, by its opener.
	added map[string]int
}

// indexSection is the part of an index under one heading.
type indexSection struct {
	heading memory.Block
	// namedType is the type that the heading names, if any.
	namedType          string
	types, directories map[string]int
	entries            int
	// end is where the last entry in the index's style ends, or 0.
	end    int
	indent string
	number int
}

func layoutOf(index *memory.File, style entryStyle, types []string) indexLayout {
	layout := indexLayout{index: index, newline: index.Newline(), style: style, added: map[string]int{}}
	section := layout.open(memory.Block{}, types)
	for i, block := range index.Blocks {
		if block.Kind == memory.Heading {
			section = layout.open(block, types)
			continue
		}
		entries := index.EntriesIn(block.Span)
		isLine := block.Kind == memory.TableRow && style.columns > 0 || block.Kind == memory.ListItem && style.columns == 0
		if len(entries) == 0 || !entries[0].Leads || !isLine || block.Quoted {
			continue
		}
		section.entries++
		section.types[intendedType(entries[0].To, types)]++
		section.directories[path.Dir(entries[0].To.Path)]++
		section.follow(index, i)
	}
	layout.byDirectory = layout.groupsBy(func(s *indexSection) map[string]int { return s.directories })
	layout.byType = layout.groupsBy(func(s *indexSection) map[string]int { return s.types })
	return layout
}

func (l *indexLayout) open(heading memory.Block, types []string) *indexSection {
	section := &indexSection{heading: heading, types: map[string]int{}, directories: map[string]int{}}
	// "Feedback", "📁 Projects" and "User preferences" name a type; "Notes for this project" does not.
	words := strings.FieldsFunc(strings.ToLower(l.index.Slice(heading.Span)), isNotLetter)
	if len(words) > 0 && heading.Level > 1 {
		section.namedType = memory.MeantType(words[0], types)
	}
	l.sections = append(l.sections, section)
	return section
}

// follow moves the section's end past the item at block i and all that is nested in it.
func (s *indexSection) follow(index *memory.File, i int) {
	item := index.Blocks[i]
	if s.end > item.Start {
		return
	}
	marker := index.Text[index.Line(item.Start).Start:item.Start]
	s.indent = marker[:len(marker)-len(strings.TrimLeft(marker, " \t"))]
	s.number, _ = strconv.Atoi(strings.Trim(marker, " \t.)"))
	last := item
	for _, next := range index.Blocks[i+1:] {
		if item.Kind == memory.TableRow || next.Depth < item.Depth || next.Depth == item.Depth && next.Kind == memory.ListItem {
			break
		}
		last = next
	}
	s.end = index.Line(last.End).End
	// A code block's span stops short of its closing fence, so there is no safe place after it.
	if last.Kind == memory.FencedCode {
		s.end = 0
	}
}

// groupsBy reports whether the sections sort nearly all entries by one trait.
func (l *indexLayout) groupsBy(trait func(*indexSection) map[string]int) bool {
	entries, inMajority, majorities := 0, 0, map[string]bool{}
	for _, section := range l.sections {
		if value, most := commonest(trait(section)); most > 0 {
			entries, inMajority, majorities[value] = entries+section.entries, inMajority+most, true
		}
	}
	return len(majorities) > 1 && inMajority*100 >= entries*85
}

func commonest(counts map[string]int) (value string, most int) {
	for candidate, n := range counts {
		if n > most || n == most && candidate < value {
			value, most = candidate, n
		}
	}
	return value, most
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }
