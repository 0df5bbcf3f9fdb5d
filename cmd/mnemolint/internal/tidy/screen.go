package tidy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/clipperhouse/displaywidth"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

const (
	// previewLines is how much of a note, or of each of its parts, is shown.
	previewLines    = 7
	narrowestColumn = 36
)

func (s *session) show(o *offer) {
	seen := s.changes + len(s.passed)
	fmt.Fprintf(s, "\n%s\n", s.Faint(display.Clip(fmt.Sprintf("── %d of %d ", seen+1, seen+len(s.queue))+strings.Repeat("─", s.Width()), s.Width()-1)))
	shown := *o.Finding.Finding
	shown.Proposals, shown.Fix = nil, nil
	if o.choosing != "" {
		shown.Related = nil
	}
	report.WriteFinding(s, report.Finding{Finding: &shown, Folder: o.Folder, Path: o.Path}, report.Options{Palette: s.Palette})
	s.showProposal(o)
}

func (s *session) showProposal(o *offer) {
	switch {
	case o.refusal != nil:
		fmt.Fprintln(s, s.Severity(lint.Warning, "Cannot "+o.verb+": "+escape.Text(o.refusal.Error())))
	case o.verb == "link":
		s.showColumns([]column{bodyOf(o.File)})
		for i, related := range o.Related {
			mark := "  "
			if i == o.candidate {
				mark = s.Good("→ ")
			}
			reason, _, _ := strings.Cut(related.Message, "; paste")
			fmt.Fprintf(s, "%s%d %s %s\n", mark, i+1, s.Bold(escape.Text(related.File.Path)), s.Faint(escape.Text("("+reason+")")))
			fmt.Fprintf(s, "    %s\n", s.clip(cmp.Or(display.Description(related.File), related.File.Title()), 5))
		}
	case o.verb == "split":
		s.showColumns(partsOf(o))
	case o.verb == "merge":
		s.showColumns([]column{bodyOf(o.File), bodyOf(o.Related[0].File)})
	case o.verb == "fix":
		s.showChangedLines(o.Fix.File, o.plan.After.At(o.Fix.File.Path))
	case o.plan != nil:
		for _, line := range o.plan.Account {
			fmt.Fprintln(s, "  "+s.clip(line, 3))
		}
	case o.File.Kind == memory.Note && strings.HasPrefix(o.Rule, "note-"):
		s.showColumns([]column{bodyOf(o.File)})
	}
}

func (s *session) clip(text string, indent int) string {
	return display.Clip(escape.Text(strings.ReplaceAll(text, "\t", "  ")), s.Width()-indent)
}

// column is a heading and the lines below it.
type column struct {
	heading string
	lines   []string
}

func bodyOf(note *memory.File) column {
	return column{note.Path, linesOf(note, memory.Span{Start: note.Frontmatter.End, End: len(note.Text)})}
}

func linesOf(file *memory.File, span memory.Span) []string {
	return slices.DeleteFunc(display.Lines(file, span), func(line string) bool { return strings.TrimSpace(line) == "" })
}

// partsOf heads each part with the digit that joins it to the one before, and the file that it would be.
func partsOf(o *offer) []column {
	columns, start := []column{{heading: o.File.Path + " keeps"}}, o.File.Frontmatter.End
	for i, cut := range o.cuts {
		if !o.dropped[i] {
			columns[len(columns)-1].lines, start = linesOf(o.File, memory.Span{Start: start, End: cut.Offset}), cut.Offset
			columns = append(columns, column{heading: fmt.Sprintf("%d %s", i+1, strings.TrimSpace(o.plan.Account[len(columns)]))})
		}
	}
	columns[len(columns)-1].lines = linesOf(o.File, memory.Span{Start: start, End: len(o.File.Text)})
	return columns
}

// showColumns sets as many side by side as the terminal has room for.
func (s *session) showColumns(columns []column) {
	const gutter = " │ "
	across := min(len(columns), max(1, s.Width()/narrowestColumn))
	width := max(1, s.Width()/across-len([]rune(gutter)))
	for row := range slices.Chunk(columns, across) {
		cells, height := make([][]string, len(row)), 0
		for i, c := range row {
			cells[i] = append([]string{display.Clip(escape.Text(c.heading), width)}, wrap(c.lines, width)...)
			height = max(height, len(cells[i]))
		}
		for line := range height {
			var text strings.Builder
			for _, cell := range cells {
				content := append(cell, make([]string, height)...)[line]
				padding := strings.Repeat(" ", max(0, width-display.Width(content)))
				if line == 0 {
					content = s.Bold(content)
				}
				text.WriteString(s.Faint(gutter) + content + padding)
			}
			fmt.Fprintln(s, strings.TrimRight(text.String(), " "))
		}
		fmt.Fprintln(s)
	}
}

// wrap folds the first lines of a text to a width, and counts those that are left.
func wrap(lines []string, width int) []string {
	var wrapped []string
	for i, line := range lines {
		for rest := escape.Text(line); rest != ""; {
			if len(wrapped) == previewLines {
				return append(wrapped, "… "+wording.Count(len(lines)-i, "more line"))
			}
			part := cmp.Or(displaywidth.TruncateString(rest, width, ""), rest)
			if space := strings.LastIndexByte(part, ' '); part != rest && space > len(part)/2 {
				part = part[:space]
			}
			wrapped, rest = append(wrapped, part), strings.TrimLeft(rest[len(part):], " ")
		}
	}
	return wrapped
}

func (s *session) showChangedLines(before, after *memory.File) {
	old, now := linesOf(before, memory.Span{End: len(before.Text)}), linesOf(after, memory.Span{End: len(after.Text)})
	changed := strings.Split(udiff.Unified("", "", strings.Join(old, "\n")+"\n", strings.Join(now, "\n")+"\n"), "\n")
	changed = slices.DeleteFunc(changed[min(2, len(changed)):], func(line string) bool { return strings.IndexAny(line, "+-") != 0 })
	fmt.Fprintln(s, "  "+s.Bold(escape.Text(before.Path)))
	for _, line := range changed[:min(len(changed), 2*previewLines)] {
		if text := s.clip(line[:1]+" "+line[1:], 3); line[0] == '+' {
			fmt.Fprintln(s, "  "+s.Good(text))
		} else {
			fmt.Fprintln(s, "  "+s.Severity(lint.Error, text))
		}
	}
}

func (s *session) prompt(actions []action) string {
	labels := make([]string, len(actions))
	for i, a := range actions {
		keys := a.keys
		if a.do != nil {
			keys = keys[:1]
		}
		labels[i] = s.Bold("["+keys+"]") + " " + a.label
	}
	return strings.Join(labels, "  ") + " > "
}
