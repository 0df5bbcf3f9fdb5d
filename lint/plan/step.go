// Package plan defines the steps that change a memory folder, and the plan file that lists them.
// lint.Linter.Apply carries them out.
//
// A step names a note by its path in the folder, its stem or its name. The struct tags give its
// keys in a plan; the first is its verb.
package plan

import "mnemolint/lint/memory"

// Step is one change of a folder. Its types are those of this package.
type Step interface {
	command() commandLine
}

// Proposal is a step that would mend a finding.
type Proposal struct {
	Step Step
	// Draft marks a guess, which a reader must confirm or reword. Any other proposal is safe to apply as it is.
	Draft bool
}

// Fix applies the safe fixes, or all fixes if Unsafe is set.
type Fix struct {
	Unsafe bool `plan:"fix"`
}

// Set writes its non-empty values: a note's description and type, and its entry's title and summary (Hook).
type Set struct {
	Note        string `plan:"set"`
	Description string `plan:"description,optional"`
	Type        string `plan:"type,optional"`
	Title       string `plan:"title,optional"`
	Hook        string `plan:"hook,optional"`
}

// Link adds a link to a note.
type Link struct {
	Note string `plan:"link"`
	To   string `plan:"to"`
}

// Split starts a new note at each of Parts. With no parts, it splits where the note's facts seem to start.
type Split struct {
	Note string `plan:"split"`
	// Description is for the part that stays.
	Description string `plan:"description,optional"`
	Parts       []Part `plan:"parts,optional"`
}

// Part is where a new note starts, and what it is called.
type Part struct {
	At          Place  `plan:"at"`
	Name        string `plan:"name,optional"`
	Description string `plan:"description,optional"`
}

// Place identifies a line of a file: the only line that begins with Text or, if Text is empty, line number Line.
type Place struct {
	Text string
	Line int
}

// Replace replaces text that occurs exactly once in a note or the index.
type Replace struct {
	Note string `plan:"replace"`
	Old  string `plan:"old"`
	New  string `plan:"new,mayBeEmpty"`
}

// Keep adds an ignore comment for a rule to a note or the index. It covers the line At, or the
// whole file if At is zero.
type Keep struct {
	Note   string `plan:"keep"`
	Rule   string `plan:"rule"`
	At     Place  `plan:"at,optional"`
	Reason string `plan:"reason,optional"`
}

// Merge appends a note to another, and removes it.
type Merge struct {
	Note string `plan:"merge"`
	Into string `plan:"into"`
}

// Move renames a note. To is a path, a directory, or a bare name in the note's directory.
type Move struct {
	Note string `plan:"mv"`
	To   string `plan:"to"`
}

// Retire moves a note into the archive, and removes its entries. If By is set, links in Related
// lists lead to that note instead.
type Retire struct {
	Note string `plan:"retire"`
	By   string `plan:"by,optional"`
}

// Remove deletes a note. With Unlink, the links to it become plain text.
type Remove struct {
	Note   string `plan:"rm"`
	Unlink bool   `plan:"unlink,optional"`
}

// Hub moves a Section of the index, or the entries of some Notes, into a hub.
type Hub struct {
	Name        string   `plan:"hub,mayBeEmpty"`
	Description string   `plan:"description,optional"`
	Section     string   `plan:"section,optional"`
	Notes       []string `plan:"notes,optional"`
}

// Fit lists every note, and makes room in the index.
type Fit struct{}

// Import copies notes from another folder, and makes a full index fit. A plan file cannot hold it.
type Import struct {
	From *memory.Folder
	// Path is the source folder's path, for messages.
	Path string
	// Notes are paths in From. Nil stands for all its live notes.
	Notes []string
	// Ignored, if set, reports whether git ignores a note in the source folder. Such a note is
	// imported only if git ignores it here too.
	Ignored func(path string) bool
}
