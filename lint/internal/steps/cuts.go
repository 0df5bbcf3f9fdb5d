package steps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/ignores"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// CutsAt converts the starts of a note's later facts into cuts. It prefers starts at the beginning of a line. If there
// are none, it returns cuts within lines, and wholeLines is false.
func CutsAt(note *memory.File, starts []memory.Span) (cuts []Cut, wholeLines bool) {
	var within []Cut
	for _, start := range starts[min(1, len(starts)):] {
		line := note.Line(start.Start).Start
		if strings.ContainsFunc(note.Text[line:start.Start], unicode.IsLetter) {
			within = append(within, Cut{Offset: start.Start})
		} else if checkCut(note, line) == nil {
			cuts = append(cuts, Cut{Offset: line})
		}
	}
	if cuts == nil {
		return within, false
	}
	_, _, err := settleCuts(note, cuts)
	return cuts, err == nil
}

// settleCuts sorts and validates cuts. It also returns where the last part ends, since a final
// Related list stays with the original note.
func settleCuts(note *memory.File, cuts []Cut) (settled []Cut, end int, err error) {
	if len(cuts) == 0 {
		return nil, 0, errors.New("there is no place to cut " + note.Path)
	}
	if note.InFence(len(note.Text)) {
		return nil, 0, changeset.CheckAppendable(note)
	}
	settled = slices.SortedStableFunc(slices.Values(cuts), func(a, b Cut) int { return a.Offset - b.Offset })
	end = len(note.Text)
	for i, cut := range settled {
		if cut.Offset < 0 || cut.Offset > len(note.Text) {
			return nil, 0, fmt.Errorf("a cut lies outside %s", note.Path)
		}
		if err := checkCut(note, cut.Offset); err != nil {
			return nil, 0, fmt.Errorf("line %d of %s %w", note.Position(cut.Offset).Line, note.Path, err)
		}
		text := len(note.Text) - len(strings.TrimLeft(note.Text[cut.Offset:], " \t\r\n"))
		settled[i].Offset = aboveIgnoreComments(note, max(cut.Offset, note.Line(text).Start))
	}
	lists := note.RelatedLists()
	if len(lists) > 0 {
		last := lists[len(lists)-1]
		start := note.Line(last.Start).Start
		if note.BlockAt(last.End) == len(note.Blocks) && outline.RelatedLabel(note, last) != "" &&
			hasText(note, settled[len(settled)-1].Offset, start) {
			end = start
		}
	}
	from := note.Frontmatter.End
	for _, cut := range append(slices.Clone(settled), Cut{Offset: end}) {
		if !hasText(note, from, cut.Offset) {
			return nil, 0, fmt.Errorf("the part of %s from line %d would be empty", note.Path, note.Position(from).Line)
		}
		from = cut.Offset
	}
	return settled, end, nil
}

// aboveIgnoreComments moves a cut above any ignore comment that is on its own line and applies to the line at the cut.
func aboveIgnoreComments(note *memory.File, offset int) int {
	if offset <= note.Frontmatter.End || note.Line(offset).Start != offset {
		return offset
	}
	above := note.Line(offset - 1)
	for _, comment := range ignores.In(note) {
		if !comment.WholeFile && above.Contains(comment.End-1) && comment.StandsAlone(note) {
			return note.Line(comment.Start).Start
		}
	}
	return offset
}

func hasText(note *memory.File, from, to int) bool {
	i := note.BlockAt(from)
	return from < to && i < len(note.Blocks) && note.Blocks[i].Start < to
}

// checkCut returns an error for a cut inside code, a table, HTML or the frontmatter. The error
// names the nearest lines to cut at.
func checkCut(note *memory.File, offset int) error {
	torn := func(what string, inside func(offset int) bool) error {
		start, end := offset, offset
		for start > 0 && inside(start) {
			start = note.Line(start - 1).Start
		}
		for end < len(note.Text) && inside(end) {
			end = outline.LineAfter(note, end)
		}
		return fmt.Errorf("is inside %s; cut at line %d or %d", what, note.Position(start).Line,
			note.Position(end).Line)
	}
	inBlock := func(kind memory.BlockKind, firstLineToo bool) func(int) bool {
		return func(offset int) bool {
			i := note.BlockAt(offset)
			if i == len(note.Blocks) || note.Blocks[i].Kind != kind {
				return false
			}
			if !firstLineToo || i == 0 || offset > note.Blocks[i].Start {
				return offset > note.Blocks[i].Start
			}
			// The delimiter row lies between the header's block and the first row's.
			above := note.Blocks[i-1]
			touches := outline.LineAfter(note, above.End) == note.Line(note.Blocks[i].Start).Start
			return above.Kind == memory.TableHeader || above.Kind == kind && touches
		}
	}
	if offset < note.Frontmatter.End {
		return fmt.Errorf("is inside the frontmatter; the body starts at line %d",
			note.Position(note.Frontmatter.End).Line)
	}
	for _, whole := range []struct {
		what   string
		inside func(int) bool
	}{
		{"a code block", func(offset int) bool { return offset > 0 && note.InFence(offset) && note.InFence(offset-1) }},
		{"a code block", inBlock(memory.IndentedCode, false)},
		{"a table", inBlock(memory.TableRow, true)},
		{"a comment", func(offset int) bool {
			return memory.Within(note.Comments, offset) && memory.Within(note.Comments, offset-1)
		}},
		{"a link definition or a footnote", func(offset int) bool {
			return slices.ContainsFunc(outline.Definitions(note), func(definition outline.Definition) bool {
				return definition.Lines.Start < offset && offset < definition.Lines.End
			})
		}},
		{"a link", func(offset int) bool {
			before := note.LinksIn(memory.Span{End: offset})
			return len(before) > 0 && before[len(before)-1].End > offset
		}},
	} {
		if whole.inside(offset) {
			return torn(whole.what, whole.inside)
		}
	}
	return checkSense(note, offset)
}

// checkSense returns an error for a cut that would separate text from its context, such as a list from its lead-in.
func checkSense(note *memory.File, offset int) error {
	i := note.BlockAt(offset)
	if i == len(note.Blocks) {
		return nil
	}
	block := note.Blocks[i]
	lineOf := func(offset int) int { return note.Position(offset).Line }
	leadIn, found := leadInOf(note, i)
	if found && offset <= block.Start {
		return fmt.Errorf("is between a lead-in and the text that it introduces; cut at line %d", lineOf(leadIn.Start))
	}
	if block.Depth > 1 || block.Depth == 1 && (block.Kind != memory.ListItem || note.Line(offset).Start > block.Start) {
		return errors.New("is inside a list item; cut where an item of the outer list starts")
	}
	if i > 0 && block.Kind != memory.Heading && offset <= block.Start && note.Blocks[i-1].Kind == memory.Heading {
		return fmt.Errorf("is between a heading and its text; cut at line %d", lineOf(note.Blocks[i-1].Start))
	}
	for _, element := range outline.Elements(note) {
		if element.Start < offset && offset < element.End {
			return fmt.Errorf("is inside an HTML element that is still open; cut at line %d", lineOf(element.Start))
		}
	}
	return nil
}

// splitAt splits a note at the parts given, or else where its facts seem to start.
func (builder *Builder) splitAt(note *memory.File, step plan.Split) error {
	if err := cmp.Or(changeset.Obstacle(note), CheckWords(step.Description)); err != nil {
		return err
	}
	var cuts []Cut
	for _, part := range step.Parts {
		offset, err := lineStart(note, part.At)
		err = cmp.Or(err, CheckWords(part.Name, part.Description))
		if err != nil {
			return err
		}
		cuts = append(cuts, Cut{offset, part.Name, part.Description})
	}
	if len(cuts) == 0 {
		cuts, _ = CutsAt(note, builder.Prose().FactStarts(note))
		if cuts == nil {
			return errors.New("no second fact was found in " + note.Path + "; say where one starts with --at LINE")
		}
	}
	if err := builder.Split(note, cuts); err != nil {
		return err
	}
	if step.Description != "" {
		return builder.reword(plan.Set{Note: note.Path, Description: step.Description})
	}
	if note.Description() != "" {
		builder.Say("The description of " + note.Path + " is as it was; check that it still fits the part that stays.")
	}
	return nil
}
