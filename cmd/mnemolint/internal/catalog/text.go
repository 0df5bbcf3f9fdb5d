package catalog

import (
	"cmp"
	"fmt"
	"strings"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Detail says how much text output gives of each note.
type Detail int

// The levels of detail.
const (
	// OneLine is the path, type, date, sight and the start of the description.
	OneLine Detail = iota
	// WithEntries adds the entry, the whole description and the nearest notes.
	WithEntries
	// Full adds the text of the note, and starts with the index.
	Full
)

// fileMark starts the heading of each file. A line of a note that starts with it is escaped.
const fileMark = "==="

// Blocks returns the text output, one block of whole lines for each file. It is safe to print.
func (c *Catalog) Blocks(detail Detail, withIndex bool) []string {
	if detail == OneLine {
		return c.rows()
	}
	var blocks []string
	if detail == Full && withIndex {
		blocks = append(blocks, indexBlock(c.folder.Model))
	}
	for _, note := range c.Notes {
		block := c.summary(note)
		if detail == Full {
			block += "\n" + textOf(note.file)
		}
		blocks = append(blocks, block+"\n")
	}
	return blocks
}

func (c *Catalog) rows() []string {
	const widestPath, longestDescription = 48, 100
	pathWidth := 0
	for _, note := range c.Notes {
		pathWidth = max(pathWidth, min(widestPath, display.Width(note.Path)))
	}
	rows := make([]string, len(c.Notes))
	for i, note := range c.Notes {
		padding := strings.Repeat(" ", max(0, pathWidth-display.Width(note.Path)))
		description := wording.Shorten(note.Description, longestDescription)
		columns := fmt.Sprintf("%-9s  %s  %-5s  %s", note.shortType(), note.Date, note.Sight, description)
		rows[i] = escape.Path(note.Path) + padding + "  " + escape.Text(strings.TrimSpace(columns)) + "\n"
	}
	return rows
}

func (n Note) shortType() string { return wording.Shorten(cmp.Or(n.Type, "untyped"), 20) }

func (c *Catalog) summary(note Note) string {
	lines := []string{
		fmt.Sprintf("%s %s (%s, %s, sight: %s)", fileMark, note.Path, note.shortType(), note.Date, note.Sight),
	}
	for _, entry := range note.entries {
		label := "entry: "
		if entry.In.Kind != memory.Index {
			label = "entry in " + entry.In.Path + ": "
		}
		lines = append(lines, label+display.Passage(entry.In, entry.Span))
	}
	if note.Description != "" {
		lines = append(lines, "description: "+note.Description)
	}
	var nearest []string
	for _, other := range c.analysis.SameSubject(note.file) {
		nearest = append(nearest, other.Path)
	}
	if len(nearest) > 0 {
		lines = append(lines, "nearest: "+strings.Join(nearest, ", "))
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(escape.Revealed(line) + "\n")
	}
	return text.String()
}

func indexBlock(folder *memory.Folder) string {
	index := folder.Index
	budget := folder.Budget()
	heading := fileMark + " " + escape.Text(index.Path)
	switch {
	case index.Missing:
		return heading + " (there is no index)\n\n"
	case index.Err != nil:
		return heading + "\n" + textOf(index) + "\n"
	}
	heading += fmt.Sprintf(" (the index, at %d%% of what Claude Code loads)\n", int(100*budget.Share()))
	if budget.Cut < 0 {
		return heading + verbatim(index, memory.Span{End: len(index.Text)}) + "\n"
	}
	cut := index.Line(budget.Cut).Start
	return heading + verbatim(index, memory.Span{End: cut}) +
		fileMark + " Claude Code loads nothing below this line\n" +
		verbatim(index, memory.Span{Start: cut, End: len(index.Text)}) + "\n"
}

// textOf returns a note's body, after the header fields that the summary does not show and that are not bookkeeping.
func textOf(file *memory.File) string {
	if file.Err != nil {
		return escape.Text("(not shown: it "+file.Err.Error()+")") + "\n"
	}
	header := file.Frontmatter
	if header.Faults != nil {
		return verbatim(file, memory.Span{End: len(file.Text)})
	}
	var text strings.Builder
	for i, field := range header.Fields {
		key := strings.TrimPrefix(field.Key, "metadata.")
		isSlug := key == "name" && !strings.Contains(field.Value, " ")
		if isSlug || key == "type" || field.Key == "description" || edit.IsBookkeeping(key) {
			continue
		}
		end := file.Line(header.End - 1).Start
		if i+1 < len(header.Fields) {
			end = header.Fields[i+1].KeySpan.Start
		}
		text.WriteString(verbatim(file, memory.Span{Start: field.KeySpan.Start, End: end}))
	}
	text.WriteString(verbatim(file, memory.Span{Start: header.End, End: len(file.Text)}))
	return cmp.Or(text.String(), "(no text)\n")
}

// verbatim returns the lines of a span without the blank ones at its ends, indented as they are written so that they
// can be copied into an edit. A line that could pass for a file's heading or for a CI command gets a backslash.
func verbatim(file *memory.File, span memory.Span) string {
	var text strings.Builder
	for _, line := range display.Lines(file, span) {
		if strings.HasPrefix(line, fileMark+" ") || strings.HasPrefix(strings.TrimSpace(line), "::") {
			text.WriteString(`\`)
		}
		text.WriteString(escape.Invisible(line) + "\n")
	}
	trimmed := strings.TrimRight(strings.TrimLeft(text.String(), "\n"), " \n")
	if trimmed == "" {
		return ""
	}
	return trimmed + "\n"
}
