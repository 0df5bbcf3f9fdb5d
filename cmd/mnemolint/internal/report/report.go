// Package report prints findings, for people and for machines.
package report

import (
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Report is the outcome of a check.
type Report struct {
	Folders  []*Origin
	Findings []Finding
	// Fixed holds the findings that were mended.
	Fixed []Finding
	// Known counts the findings that a baseline hid, and Old those that --new-from hid. Stale
	// counts the baseline rows that matched nothing.
	Known, Old, Stale int
	Rules             []lint.Rule
	Version           string
}

// Origin is the folder that findings come from.
type Origin struct {
	*workspace.Loaded
	// ciPath is the path from the top of the repository, where there is one.
	ciPath string
	// scope is mixed into fingerprints to tell folders apart. It is the same in every checkout.
	scope string
}

// Finding is a finding and the folder that it is in.
type Finding struct {
	*lint.Finding
	Folder *Origin
	// Path is the file's path as it is printed.
	Path string
}

// Add puts a folder's findings, and those fixed in it, into the report.
func (r *Report) Add(checked *workspace.Loaded, findings, fixed []lint.Finding) {
	folder := &Origin{Loaded: checked, ciPath: checked.Path}
	inRepository, found := checked.InRepository()
	if found {
		folder.ciPath, folder.scope = inRepository, inRepository
	} else {
		folder.scope, _ = claude.PlaceName(filepath.ToSlash(checked.Abs()))
	}
	if slices.ContainsFunc(r.Folders, func(other *Origin) bool { return other.scope == folder.scope }) {
		folder.scope += "\x00" + folder.Path
	}
	r.Folders = append(r.Folders, folder)
	r.Findings = folder.attach(r.Findings, findings)
	r.Fixed = folder.attach(r.Fixed, fixed)
	// A nested folder's findings may sort between those of the enclosing folder.
	added := len(r.Findings) - len(findings)
	if added > 0 && len(findings) > 0 && r.Findings[added].Path < r.Findings[added-1].Path {
		slices.SortStableFunc(r.Findings, func(a, b Finding) int { return strings.Compare(a.Path, b.Path) })
	}
}

func (f *Origin) attach(attached []Finding, findings []lint.Finding) []Finding {
	for i := range findings {
		attached = append(attached, Finding{&findings[i], f, f.Show(findings[i].File.Path)})
	}
	return attached
}

// Start returns where the finding starts.
func (f Finding) Start() memory.Position { return f.File.Position(f.Span.Start) }

func (f Finding) end() memory.Position { return f.File.Position(f.Span.End) }

func (f Finding) fingerprint() string { return f.Fingerprint(f.Folder.scope) }

func (f Finding) ciPath(file *memory.File) string { return path.Join(f.Folder.ciPath, file.Path) }

// Command returns the words of the reshaping command that would mend the finding, or nil.
func (f Finding) Command() []string {
	proposal, found := f.Finding.Command()
	if found {
		return f.Folder.CommandFor(proposal.Step)
	}
	return nil
}

// IsDraft reports whether the finding's command is a guess.
func (f Finding) IsDraft() bool {
	proposal, _ := f.Finding.Command()
	return proposal.Draft
}

// Of returns the rule that made the finding.
func (f Finding) Of() lint.Rule { return f.Folder.Rule(f.Finding) }

// FixKind returns "safe", "unsafe" or "none".
func (f Finding) FixKind() string {
	switch {
	case f.Fix == nil:
		return "none"
	case f.Fix.Unsafe:
		return "unsafe"
	}
	return "safe"
}

// Options controls the text format. The other formats ignore it.
type Options struct {
	Palette display.Palette
	// Unfolded shows every finding; Quiet leaves out the summary.
	Unfolded, Quiet bool
	// Command writes the command that runs this check again with more flags.
	Command func(flags ...string) string
	// Cure returns the plan or tidy command line for one folder, with the same rule selection as this check.
	Cure func(command string, folder *Origin) string
	// StepCommand writes the command that takes a step in a folder.
	StepCommand func(folder *Origin, step plan.Step) []string
	// FailOn is the severity that --fail-on gives, or zero.
	FailOn lint.Severity
	// FixChangesOldNotes is set if --fix would mostly change notes whose findings --new-from
	// hides. --fix is then not suggested.
	FixChangesOldNotes bool
	// Named, if set, picks the findings to show: those of the files that the user named.
	Named func(Finding) bool
	// Fixable is how many findings --fix would fix, including hidden ones and those that only appear after another fix.
	Fixable int
	// UnusedBaseline is the path of a baseline file that exists but is not applied.
	UnusedBaseline string
}

// Formatter prints a report in one format.
type Formatter func(io.Writer, *Report, Options) error

var writers = map[string]Formatter{
	"text": writeText, "short": writeShort, "json": writeJSON,
	"sarif": writeSARIF, "github": writeGitHub, "gitlab": writeGitLab,
}

// Formats returns the names of the formats.
func Formats() []string { return slices.Sorted(maps.Keys(writers)) }

// Write prints the report in one of Formats.
func (r *Report) Write(w io.Writer, format string, options Options) error {
	return writers[format](w, r, options)
}
