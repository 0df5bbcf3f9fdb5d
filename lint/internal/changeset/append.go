package changeset

import (
	"errors"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// CheckAppendable says why nothing can be added at the end of a file, or returns nil.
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

// Comment returns the edit that adds an HTML comment to a file: at the end of the line
// that holds offset, or, if offset is negative, as a last line of its own.
func Comment(file *memory.File, offset int, text string) (Edit, error) {
	if offset < 0 {
		return AppendBlock(file, "<!-- "+text+" -->"), CheckAppendable(file)
	}
	return Insert(file.Line(offset).End, " <!-- "+text+" -->"), Obstacle(file)
}
