package plan

import (
	"strconv"
	"strings"
)

// Command returns the arguments of the mnemolint command that performs a step, or nil if there is none. The caller
// appends the paths in notes or, if there are none, the folder's path.
func Command(step Step) (words, notes []string) {
	line := step.command()
	return line.words, line.notes
}

type commandLine struct{ words, notes []string }

func verb(name string, notes ...string) commandLine { return commandLine{[]string{name}, notes} }

// with adds a flag and its value, unless that is empty.
func (c commandLine) with(flag, value string) commandLine {
	if value != "" {
		c.words = append(c.words, flag, value)
	}
	return c
}

func (c commandLine) withSwitch(flag string, set bool) commandLine {
	if set {
		c.words = append(c.words, flag)
	}
	return c
}

func (s Fix) command() commandLine    { return verb("--fix").withSwitch("--unsafe-fixes", s.Unsafe) }
func (s Link) command() commandLine   { return verb("link", s.Note, s.To) }
func (s Merge) command() commandLine  { return verb("merge", s.Note, s.Into) }
func (s Move) command() commandLine   { return verb("mv", s.Note, s.To) }
func (s Retire) command() commandLine { return verb("retire", s.Note).with("--by", s.By) }
func (s Remove) command() commandLine { return verb("rm", s.Note).withSwitch("--unlink", s.Unlink) }
func (Fit) command() commandLine      { return verb("hub").withSwitch("--fit", true) }
func (Replace) command() commandLine  { return commandLine{} }
func (Import) command() commandLine   { return commandLine{} }
func (Keep) command() commandLine     { return commandLine{} }

func (s Set) command() commandLine {
	return verb("set", s.Note).with("--description", s.Description).with("--type", s.Type).with("--title", s.Title).
		with("--hook", s.Hook)
}

func (s Split) command() commandLine {
	line := verb("split", s.Note)
	for _, part := range s.Parts {
		line = line.with("--at", strings.TrimSuffix(strconv.Itoa(part.At.Line)+":"+part.Name, ":"))
	}
	return line
}

func (s Hub) command() commandLine {
	line := verb("hub").with("--section", s.Section).with("--name", s.Name).with("--description", s.Description)
	for _, note := range s.Notes {
		line = line.with("--note", note)
	}
	return line
}
