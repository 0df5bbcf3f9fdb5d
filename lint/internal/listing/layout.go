package listing

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/tally"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// layout is how the index or a hub writes and groups its entries.
type layout struct {
	file                *memory.File
	newline             string
	style               writing.EntryStyle
	sections            []*section
	byDirectory, byType bool
	// added counts the entries added so far, keyed by the text that opens each new list.
	added map[string]int
}

// section is the part of a layout under one heading.
type section struct {
	*layout
	heading memory.Block
	// namedType is the type that the heading names, if any.
	namedType string
	// retired is set under a heading such as Archived.
	retired            bool
	types, directories map[string]int
	notes              []*memory.File
	// end is the offset after the section's last entry, or 0 if no entry can be added there.
	end    int
	indent string
	number int
}

func (ls *Lister) layoutOf(file *memory.File) *layout {
	l := &layout{file: file, newline: file.Newline(), style: writing.StyleOf(file), added: map[string]int{}}
	current := l.open(memory.Block{}, ls.Types)
	related := []memory.Span(nil)
	if file.Kind != memory.Index {
		related = file.RelatedLists()
	}
	for i, block := range file.Blocks {
		if block.Kind == memory.Heading {
			current = l.open(block, ls.Types)
			// An empty section named after a type can take new entries of that type.
			isEmpty := i+1 == len(file.Blocks) ||
				file.Blocks[i+1].Kind == memory.Heading && file.Blocks[i+1].Level <= block.Level
			if isEmpty &&
				current.namedType != "" && l.style.Columns == 0 {
				current.end = file.Line(block.End).End
			}
			continue
		}
		entries := file.EntriesIn(block.Span)
		isLine := block.Kind == memory.TableRow && l.style.Columns > 0 ||
			block.Kind == memory.ListItem && l.style.Columns == 0
		if !isLine || block.Quoted || memory.Within(related, block.Start) {
			continue
		}
		links := file.LinksIn(block.Span)
		if len(links) > 0 && links[0].Leads && links[0].Missing {
			current.follow(i)
		}
		if len(entries) == 0 || !entries[0].Leads {
			continue
		}
		current.notes = append(current.notes, entries[0].To)
		current.types[ls.TypeOf(entries[0].To)]++
		current.directories[path.Dir(entries[0].To.Path)]++
		current.follow(i)
	}
	l.byDirectory = l.groupsBy(func(s *section) map[string]int { return s.directories })
	l.byType = l.groupsBy(func(s *section) map[string]int { return s.types })
	return l
}

func (l *layout) open(heading memory.Block, types []string) *section {
	s := &section{layout: l, heading: heading, types: map[string]int{}, directories: map[string]int{}}
	text := l.file.Slice(heading.Span)
	// "Feedback", "📁 Projects" and "User preferences" name a type; "Notes for this project" does not.
	start, end := words.Next(strings.TrimLeft(text, "0123456789. "), 0)
	if heading.Level > 1 {
		s.namedType = memory.MeantType(strings.TrimLeft(text, "0123456789. ")[start:end], types)
	}
	isIndexTitle := l.file.Kind == memory.Index && heading.Level == 1 && len(l.sections) == 1
	s.retired = !isIndexTitle && cues.In(text, cues.Retired) || l.file.Retired() || cues.In(l.file.Stem(), cues.Retired)
	for _, above := range slices.Backward(l.sections) {
		if above.heading.Level > 0 && above.heading.Level < heading.Level {
			s.retired = s.retired || above.retired
			break
		}
	}
	l.sections = append(l.sections, s)
	return s
}

// follow moves the section's end past the item at block i and all that is nested in it.
func (s *section) follow(i int) {
	item := s.file.Blocks[i]
	if s.end > item.Start {
		return
	}
	marker := s.file.Text[s.file.Line(item.Start).Start:item.Start]
	s.indent = marker[:len(marker)-len(strings.TrimLeft(marker, " \t"))]
	s.number, _ = strconv.Atoi(strings.Trim(marker, " \t.)"))
	s.end = outline.ItemEnd(s.file, i)
}

// takesEntries reports whether a new entry can be added at the end of the section.
func (s *section) takesEntries() bool { return s.end > 0 && !s.retired }

// groupsBy reports whether the sections group nearly all entries by one property, such as type or directory.
func (l *layout) groupsBy(trait func(*section) map[string]int) bool {
	entries := 0
	inMajority := 0
	majorities := map[string]bool{}
	for _, s := range l.sections {
		value, most := tally.Commonest(trait(s))
		if most > 0 {
			entries += len(s.notes)
			inMajority += most
			majorities[value] = true
		}
	}
	return len(majorities) > 1 && inMajority*100 >= entries*85
}
