package agenda

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// Heading names what a task is about.
func (t Task) Heading() string {
	switch {
	case t.Note == nil:
		return "The whole folder"
	case t.Note.Kind == memory.Index || t.Note.Err != nil:
		return escape.Text(t.Note.Path)
	}
	return escape.Text(fmt.Sprintf("%s (%s, %s)", t.Note.Path, wording.Shorten(cmp.Or(t.Note.Type(), "no type"), 20),
		wording.Count(strings.Count(t.Note.Text, "\n"), "line")))
}

// Gist returns a note's description, or else its first line. The result is safe to print.
func Gist(note *memory.File) string {
	description := display.Description(note)
	if description != "" {
		return escape.Text(description)
	}
	return strings.Join(opening(note, 0, 1, len(note.Text)), "")
}

// opening returns the first lines of text from offset up to end.
func opening(file *memory.File, offset, count, end int) []string {
	const reach = 4000
	offset = max(offset, file.Frontmatter.End)
	lines := display.Lines(file, memory.Span{
		Start: offset, End: max(offset, min(end, file.Line(min(len(file.Text), offset+reach)).End)),
	})
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
	return lines[:min(len(lines), count)]
}

// Evidence returns the reason for a task, and enough of the notes to judge it by. The lines are safe to print.
func (t Task) Evidence() []string {
	if t.Note == nil {
		return t.summary()
	}
	finding := t.Findings[0]
	lines := []string{escape.Text(fmt.Sprintf("%s, line %d: %s", finding.Rule, finding.Start().Line, finding.Message))}
	quote := func(quoted []string) {
		for _, line := range quoted {
			lines = append(lines, "│ "+line)
		}
	}
	split, isSplit := t.first().(plan.Split)
	isAboutPlace := finding.Span.Start >= t.Note.Frontmatter.End && !finding.Of().Traits.Has(lint.WholeFile)
	switch {
	case isSplit:
		quote(opening(t.Note, 0, 2, offsetOfLine(t.Note, split.Parts[0].At.Line)))
	case isAboutPlace && finding.Subject != "":
		quote([]string{cmp.Or(report.Excerpt(finding), display.Withheld)})
	default:
		quote(opening(t.Note, 0, 3, len(t.Note.Text)))
	}
	for i, part := range split.Parts {
		end := strings.Count(strings.TrimSuffix(t.Note.Text, "\n"), "\n") + 2
		if i+1 < len(split.Parts) {
			end = split.Parts[i+1].At.Line
		}
		lines = append(lines, fmt.Sprintf("✂ line %d, %s", part.At.Line, wording.Count(end-part.At.Line, "line")))
		quote(opening(t.Note, offsetOfLine(t.Note, part.At.Line), 2, offsetOfLine(t.Note, end)))
	}
	const mostRelated = 4
	for _, related := range finding.Related[:min(len(finding.Related), mostRelated)] {
		if isSplit {
			break
		}
		lines = append(lines, escape.Text("→ "+report.RelatedPosition(finding, related)+": "+related.Message))
		if related.File != t.Note {
			quote([]string{Gist(related.File)})
		}
	}
	_, hasCommand := finding.Finding.Command()
	if !hasCommand || len(t.Proposals) == 1 && plan.Verb(t.first()) == "keep" {
		lines = append(lines, escape.Text(finding.Help))
	}
	return lines
}

func (t Task) first() plan.Step {
	if len(t.Proposals) == 0 {
		return nil
	}
	return t.Proposals[0].Step
}

func offsetOfLine(file *memory.File, number int) (offset int) {
	for line := range strings.Lines(file.Text) {
		number--
		if number == 0 {
			break
		}
		offset += len(line)
	}
	return offset
}

// summary returns the evidence for a task that fixes many findings at once.
func (t Task) summary() []string {
	const mostShown = 8
	what := "Applies the safe fixes for "
	fix, isFix := t.first().(plan.Fix)
	if !isFix {
		what = "Moves entries into hubs, out of Claude's sight; /mnemolint:tidy can shorten the index instead. " +
			"It is for "
	} else if fix.Unsafe {
		what = "Applies all the fixes, also those that remove text, for "
	}
	lines := []string{what + report.Tally(t.Findings)}
	for _, finding := range t.Findings[:min(len(t.Findings), mostShown)] {
		lines = append(lines, escape.Text(fmt.Sprintf("│ %s:%d: %s", finding.File.Path, finding.Start().Line,
			finding.Message)))
	}
	rest := len(t.Findings) - mostShown
	if rest > 0 {
		lines = append(lines, fmt.Sprintf("│ … and %d more", rest))
	}
	return lines
}
