// Package audit says what shape a memory folder is in, and what to do first.
package audit

import (
	"mnemolint/cmd/mnemolint/internal/graph"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint/memory"
)

// Audit is all that the command reports. Its JSON form is documented in docs/audit.md.
type Audit struct {
	Version int       `json:"version"`
	Folders []*Health `json:"folders"`
	// Remarks are about no one folder.
	Remarks []Remark `json:"remarks"`
}

// New returns an audit of no folder yet.
func New() *Audit { return &Audit{Version: 1, Folders: []*Health{}, Remarks: []Remark{}} }

// Health describes one folder. Paths of notes are relative to it.
type Health struct {
	Path string `json:"path"`
	// Owner is the project or agent that the folder serves; only --all knows it.
	Owner  string         `json:"owner"`
	Notes  int            `json:"notes"`
	Hubs   int            `json:"hubs"`
	Types  map[string]int `json:"types"`
	Index  IndexUsage     `json:"index"`
	Linked Share          `json:"linked"`
	Listed Share          `json:"listed"`
	// InSight counts the notes that the loaded part of the index lists itself. Claude Code follows no hub.
	InSight    Share      `json:"in_sight"`
	SingleFact Share      `json:"single_fact"`
	Errors     int        `json:"errors"`
	Warnings   int        `json:"warnings"`
	Infos      int        `json:"infos"`
	Links      int        `json:"links"`
	Islands    [][]string `json:"islands"`
	Largest    []Size     `json:"largest"`
	Oldest     []Age      `json:"oldest"`
	// Stale holds the files that cite a path or a name which is gone.
	Stale     []string   `json:"stale"`
	HubGroups []HubGroup `json:"hub_groups"`
	Actions   []Action   `json:"actions"`
	Remarks   []Remark   `json:"remarks"`

	Graph    graph.Graph      `json:"-"`
	Findings []report.Finding `json:"-"`
	Files    []*memory.File   `json:"-"`
	// Waiting gives the kind of change of each note that waits for review.
	Waiting map[string]string `json:"-"`
	// Dir is the folder's absolute path.
	Dir string `json:"-"`
	// PlanCommand prints the plan for the folder.
	PlanCommand string `json:"-"`
	// undated is set where only file times are known, and all are of one day, as in a fresh clone.
	undated bool
}

// IndexUsage is how much of its load budget the index uses.
type IndexUsage struct {
	Readable bool     `json:"readable"`
	Lines    int      `json:"lines"`
	MaxLines int      `json:"max_lines"`
	Units    int      `json:"units"`
	MaxUnits int      `json:"max_units"`
	CutLine  int      `json:"cut_line"`
	Lost     []string `json:"lost"`
}

// Used returns the share used of the limit that is nearer.
func (i IndexUsage) Used() float64 {
	return memory.Budget{Lines: i.Lines, Units: i.Units}.Share()
}

// Share is Count notes out of the Of that were judged.
type Share struct {
	Count int `json:"count"`
	Of    int `json:"of"`
	// Ignored is how many of Count pass only because the rule is ignored there.
	Ignored int `json:"ignored,omitempty"`
}

// Size is a note's size.
type Size struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
}

// Age is the day of a note's last change, by "git", its "frontmatter" or its "file".
type Age struct {
	Path   string `json:"path"`
	Date   string `json:"date"`
	Source string `json:"source"`
}

// Remark is something odd about where a folder is kept.
type Remark struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Certain is false for a guess.
	Certain bool `json:"certain"`
	// Draft is a command that would mend it, if the guess is right.
	Draft string `json:"draft,omitempty"`

	// destination is the folder that Draft imports into, if it names one.
	destination string
}
