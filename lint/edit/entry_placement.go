package edit

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mnemolint/lint/memory"
)

// place returns the edits that put line into the index.
func (l *indexLayout) place(note *memory.File, noteType, line string) []Edit {
	if section := l.sectionFor(note, noteType); section != nil {
		if l.style.numbered() {
			section.number++
			line = strconv.Itoa(section.number) + line
		}
		return []Edit{Insert(section.end, l.newline+section.indent+line)}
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
	if gap := l.index.Text[model.heading.End:l.index.Blocks[l.index.BlockAt(model.heading.End)].Start]; strings.Count(gap, "\n") > 1 {
		heading += l.newline
	}
	return heading
}

// appendList adds line to a new list at the end of the index.
func (l *indexLayout) appendList(noteType, line string) []Edit {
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
		return []Edit{Insert(0, line+l.newline)}
	}
	return []Edit{Insert(end, opener), Insert(end, l.newline+line)}
}

// uncounted returns the text that costs nothing at the end of the index, but
// would count once edit came after it: at most the blank lines around comments.
func (l *indexLayout) uncounted(edit Edit) string {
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
