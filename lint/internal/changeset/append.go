package changeset

import (
	"errors"
	"slices"
	"strings"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// CheckAppendable returns an error if text cannot be added at the end of a file.
func CheckAppendable(file *memory.File) error {
	if file.InFence(len(file.Text)) {
		return errors.New(file.Path + " ends inside a code fence that is never closed")
	}
	return Obstacle(file)
}

// AppendBlock returns the edit that adds text at the end of a file, after a blank line.
func AppendBlock(file *memory.File, text string) Edit {
	end := outline.EndOfText(file, len(file.Text))
	switch {
	case text == "":
	case end == 0:
		text += "\n"
	default:
		text = "\n\n" + outline.WithNewline(text, "\n")
	}
	return Insert(end, outline.WithNewline(text, file.Newline()))
}

// Comment returns the edit that adds an HTML comment to a file. If offset is negative, the comment becomes the last
// line. Otherwise it goes on the line that holds offset, or on a new line above a heading or a table's header row. It
// fails where a comment would change the text, as in code.
func Comment(file *memory.File, offset int, text string) (Edit, error) {
	comment := "<!-- " + text + " -->"
	if offset < 0 {
		return AppendBlock(file, comment), CheckAppendable(file)
	}
	line := file.Line(offset)
	at := file.BlockAt(line.Start)
	noPlace := errors.New(`a comment cannot stand in a header or in code, nor on a line without text; leave out "at"`)
	if at == len(file.Blocks) || file.Blocks[at].Start >= line.End || file.Blocks[at].IsCode() {
		return Edit{}, noPlace
	}
	block := file.Blocks[at]
	indent := file.Text[line.Start:max(line.Start, block.Start)]
	switch {
	case block.Kind == memory.Heading && block.Depth == 0 && !block.Quoted && block.Start >= line.Start:
		return Insert(line.Start, comment+file.Newline()), Obstacle(file)
	case block.Kind == memory.TableHeader && strings.Trim(indent, "> \t") == "":
		return Insert(line.Start, indent+comment+file.Newline()), Obstacle(file)
	}
	// The comment goes before a hard line break, and inside the last cell of a row.
	content := strings.TrimRight(file.Slice(line), " \t\\")
	if block.Kind == memory.TableRow || block.Kind == memory.TableHeader {
		content = strings.TrimRight(strings.TrimSuffix(content, "|"), " ")
	}
	end := line.Start + len(content)
	isInside := func(span memory.Span) bool { return span.Start < end && end < span.End }
	isInLink := slices.ContainsFunc(file.Links, func(link memory.Link) bool { return isInside(link.Span) })
	if isInLink || slices.ContainsFunc(outline.Verbatim(file), isInside) {
		return Edit{}, noPlace
	}
	return Insert(end, " "+comment), Obstacle(file)
}
