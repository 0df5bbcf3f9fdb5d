package rules

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// indexLayout knows where in an index a new entry belongs.
type indexLayout struct {
	index           *memory.File
	newline         string
	style           entryStyle
	sections        []*indexSection
	byDirectory     bool
	byType          bool
	endsInOpenFence bool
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
		entries := linksIn(index.Entries, block.Span)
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
	layout.endsInOpenFence = endsInOpenFence(index)
	return layout
}

func (l *indexLayout) open(heading memory.Block, types []string) *indexSection {
	section := &indexSection{heading: heading, types: map[string]int{}, directories: map[string]int{}}
	// "Feedback", "📁 Projects" and "User preferences" name a type; "Notes for this project" does not.
	words := strings.FieldsFunc(strings.ToLower(l.index.Slice(heading.Span)), isNotLetter)
	if len(words) > 0 && heading.Level > 1 {
		section.namedType = meantType(words[0], types)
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

// place returns the edits that put line into the index.
func (l *indexLayout) place(note *memory.File, noteType, line string) []lint.Edit {
	if section := l.sectionFor(note, noteType); section != nil {
		if l.style.numbered() {
			section.number++
			line = strconv.Itoa(section.number) + line
		}
		return []lint.Edit{insert(section.end, l.newline+section.indent+line)}
	}
	return l.appendList(noteType, line)
}

func (l *indexLayout) sectionFor(note *memory.File, noteType string) *indexSection {
	var best *indexSection
	bestScore := -1
	for _, section := range l.sections {
		score := 0
		switch {
		case section.end == 0:
			continue
		case l.byDirectory && section.directories[path.Dir(note.Path)] > 0:
			score = 2*memory.MaxIndexLines + section.directories[path.Dir(note.Path)]
		case noteType != "" && section.namedType == noteType:
			score = memory.MaxIndexLines + section.types[noteType]
		case l.byType && section.types[noteType]*2 > section.entries:
			score = section.types[noteType]
		case l.newHeading(noteType) != "":
			continue
		}
		if score >= bestScore {
			best, bestScore = section, score
		}
	}
	return best
}

// newHeading returns a heading for a type, if the index's headings are types.
func (l *indexLayout) newHeading(noteType string) string {
	var model *indexSection
	for _, section := range l.sections {
		if section.entries > 0 && section.namedType == "" {
			return ""
		} else if section.entries > 0 {
			model = section
		}
	}
	if model == nil || l.style.columns > 0 {
		return ""
	}
	name := "Other"
	if slices.Contains(memory.Types(), noteType) {
		name = strings.ToUpper(noteType[:1]) + noteType[1:]
	}
	if written := l.index.Slice(model.heading.Span); written == strings.ToLower(written) {
		name = strings.ToLower(name)
	}
	heading := strings.Repeat("#", int(model.heading.Level)) + " " + name
	if gap := l.index.Text[model.heading.End:l.index.Blocks[blockAt(l.index, model.heading.End)].Start]; strings.Count(gap, "\n") > 1 {
		heading += l.newline
	}
	return heading
}

// appendList adds line to a new list at the end of the index.
func (l *indexLayout) appendList(noteType, line string) []lint.Edit {
	end := len(strings.TrimRight(l.index.Text, " \t\r\n"))
	opener := ""
	if end > 0 {
		end = l.index.Line(end).End
		opener = l.newline
	}
	if heading := l.newHeading(noteType); heading != "" {
		opener += l.newline + heading
	}
	if l.added[opener]++; l.style.numbered() {
		line = strconv.Itoa(l.added[opener]) + line
	}
	if end == 0 {
		return []lint.Edit{insert(0, line+l.newline)}
	}
	return []lint.Edit{insert(end, opener), insert(end, l.newline+line)}
}

// uncounted returns the text that costs nothing at the end of the index, but
// would count once edit came after it: at most the blank lines around comments.
func (l *indexLayout) uncounted(edit lint.Edit) string {
	lastText := 0
	if blocks := l.index.Blocks; len(blocks) > 0 {
		lastText = l.index.Line(blocks[len(blocks)-1].End).End
	}
	var blank strings.Builder
	for line := range strings.Lines(l.index.Text[min(lastText, edit.Span.Start):edit.Span.Start]) {
		if strings.TrimSpace(line) == "" {
			blank.WriteString(strings.TrimRight(line, "\r\n") + l.newline)
		}
	}
	if l.newline == "\r\n" {
		blank.WriteString("\r")
	}
	return blank.String()
}

func endsInOpenFence(index *memory.File) bool {
	open := ""
	for line := range strings.Lines(index.Text) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
			continue
		}
		info := strings.TrimLeft(line, line[:1])
		if open == "" && !strings.Contains(info, "`") {
			open = line[:len(line)-len(info)]
		} else if info == "" && strings.HasPrefix(line, open) {
			open = ""
		}
	}
	return open != ""
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }
