// Package plan holds the steps by which a memory folder is changed. lint.Linter.Apply carries them out.
//
// A step names a note by its path in the folder, its stem or its name.
package plan

import (
	"strconv"
	"strings"
)

// Step is one change of a folder. Its types are those of this package.
type Step interface {
	// command returns the step's words for the shell, or none, and the notes that follow them.
	command() commandLine
}

// Proposal is a step that would mend a finding.
type Proposal struct {
	Step Step
}

// Command returns the words of the mnemolint command that takes a step, or nil if there is none.
// The paths of the notes are to follow them or, if there are none, that of the folder.
func Command(step Step) (words, notes []string) {
	line := step.command()
	return line.words, line.notes
}

type commandLine struct{ words, notes []string }

// Fix applies the safe fixes, or all.
type Fix struct {
	Unsafe bool
}

func (s Fix) command() commandLine {
	return commandLine{withFlag([]string{"--fix"}, "--unsafe-fixes", s.Unsafe), nil}
}

// Link adds a link to a note.
type Link struct {
	Note string
	To   string
}

func (s Link) command() commandLine { return commandLine{[]string{"link"}, []string{s.Note, s.To}} }

// Split starts a new note at each of its Parts, or without any where facts seem to start.
type Split struct {
	Note  string
	Parts []Part
}

// Part is where a new note starts, and what it is called.
type Part struct {
	Line int
	Name string
}

func (s Split) command() commandLine {
	words := []string{"split"}
	for _, part := range s.Parts {
		words = append(words, "--at", strings.TrimSuffix(strconv.Itoa(part.Line)+":"+part.Name, ":"))
	}
	return commandLine{words, []string{s.Note}}
}

// Merge appends a note to another, and removes it.
type Merge struct {
	Note string
	Into string
}

func (s Merge) command() commandLine { return commandLine{[]string{"merge"}, []string{s.Note, s.Into}} }

// Move renames a note. To is a path, a directory, or a bare name in the note's directory.
type Move struct {
	Note string
	To   string
}

func (s Move) command() commandLine { return commandLine{[]string{"mv"}, []string{s.Note, s.To}} }

// Remove deletes a note. With Unlink, the links to it become plain text.
type Remove struct {
	Note   string
	Unlink bool
}

func (s Remove) command() commandLine {
	return commandLine{withFlag([]string{"rm"}, "--unlink", s.Unlink), []string{s.Note}}
}

// Keep writes the comment by which a rule is ignored in a note or the index: on one Line, or else in the whole file.
type Keep struct {
	Note string
	Rule string
	Line int
}

func (Keep) command() commandLine { return commandLine{nil, nil} }

// Hub moves a section of the index into a hub.
type Hub struct {
	Section string
}

func (s Hub) command() commandLine { return commandLine{[]string{"hub", "--section", s.Section}, nil} }

// Fit lists every note, and makes room in the index.
type Fit struct{}

func (Fit) command() commandLine { return commandLine{[]string{"hub", "--fit"}, nil} }

func withFlag(words []string, flag string, set bool) []string {
	if set {
		return append(words, flag)
	}
	return words
}

// Set writes the values that are not empty: a note's description and type, and its entry's title and hook.
type Set struct {
	Note        string
	Description string
	Type        string
	Title       string
	Hook        string
}
