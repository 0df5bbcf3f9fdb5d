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
	// Remarks holds the remarks that are not about a single folder.
	Remarks []Remark `json:"remarks"`
}

// New returns an empty audit.
func New() *Audit { return &Audit{Version: 1, Folders: []*Health{}, Remarks: []Remark{}} }

// Health describes one folder. Paths of notes are relative to it.
type Health struct {
	Path string `json:"path"`
	// Owner is the project or agent that the folder belongs to. It is set only by audit --all.
	Owner  string         `json:"owner"`
	Notes  int            `json:"notes"`
	Hubs   int            `json:"hubs"`
	Types  map[string]int `json:"types"`
	Index  IndexUsage     `json:"index"`
	Linked Share          `json:"linked"`
	Listed Share          `json:"listed"`
	// InSight counts the notes listed directly in the loaded part of the index. Claude Code does not load hubs.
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
	// Waiting maps the path of each unreviewed note to its kind of change.
	Waiting map[string]string `json:"-"`
	// Dir is the folder's absolute path.
	Dir string `json:"-"`
	// PlanCommand is the command that prints the folder's plan.
	PlanCommand string `json:"-"`
	// undated is set if the notes' only dates are file times that all fall on one day, as in a fresh clone.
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

// Used returns the used fraction of the line limit or of the character limit, whichever is higher.
func (i IndexUsage) Used() float64 {
	return memory.Budget{Lines: i.Lines, Units: i.Units}.Share()
}

// Share says that Count notes passed, out of Of notes that were checked.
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

// Age is the date of a note's last change. Source says where the date came from: "git", "frontmatter" or "file".
type Age struct {
	Path   string `json:"path"`
	Date   string `json:"date"`
	Source string `json:"source"`
}

// Remark is an observation about a folder as a whole, such as that Claude Code does not load it.
type Remark struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Certain is false for a guess.
	Certain bool `json:"certain"`
	// Draft is a command that would fix the problem, if the remark is right.
	Draft string `json:"draft,omitempty"`

	// destination is the folder that Draft imports into, if it names one.
	destination string
}
