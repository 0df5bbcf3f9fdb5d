package rules

import (
	"fmt"
	"regexp"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules/internal/notes"
	"mnemolint/rules/internal/spans"
)

var noteResidue = lint.Rule{
	Name: "note-residue", Severity: lint.Info, Check: checkNoteResidue,
	Traits: lint.WholeFile | lint.Slow,
}

func checkNoteResidue(pass *lint.Pass) {
	notes.EachLive(pass, func(note *memory.File) {
		tags := strayTags(note)
		if len(tags) == 0 {
			return
		}
		finding := lint.Finding{
			File: note, Span: spans.Line(note, tags[0].Start+strings.IndexByte(note.Slice(tags[0]), '<')),
			Message: fmt.Sprintf("%s is left over from the tool call that wrote the note",
				strings.TrimSpace(note.Slice(tags[0]))),
			Help: "Remove the closing tags: they are not part of the note.",
			Fix:  &lint.Fix{Unsafe: true},
		}
		for _, tag := range tags {
			finding.Fix.Edits = append(finding.Fix.Edits, lint.Edit{Span: tag})
		}
		pass.Report(finding)
	})
}

var closingTag = regexp.MustCompile(`^</((?:\w+:)?(?:content|invoke|parameter|function_calls))>$`)

// strayTags returns each line, with its line end, that only closes a tag that nothing opened.
func strayTags(note *memory.File) []memory.Span {
	if !strings.Contains(note.Text, "</") {
		return nil
	}
	var tags []memory.Span
	opened := map[string]bool{}
	offset := 0
	for line := range strings.Lines(note.Text) {
		span := memory.Span{Start: offset, End: offset + len(line)}
		offset = span.End
		tag := closingTag.FindStringSubmatch(strings.TrimSpace(line))
		start := span.Start + strings.IndexByte(line, '<')
		i := note.BlockAt(start)
		if tag == nil || i == len(note.Blocks) || !note.Blocks[i].Contains(start) || note.Blocks[i].IsCode() {
			continue
		}
		_, known := opened[tag[1]]
		if !known {
			opened[tag[1]] = strings.Contains(note.Text[:start], "<"+tag[1]+">") ||
				strings.Contains(note.Text[:start], "<"+tag[1]+" ")
		}
		if !opened[tag[1]] {
			tags = append(tags, span)
		}
	}
	// If the file has no final newline, keep it that way.
	last := len(tags) - 1
	if last >= 0 && tags[last].End == len(note.Text) && !strings.HasSuffix(note.Text, "\n") {
		for last > 0 && tags[last-1].End == tags[last].Start {
			last--
		}
		tags[last].Start = min(tags[last].Start, note.Line(max(0, tags[last].Start-1)).End)
	}
	return tags
}
