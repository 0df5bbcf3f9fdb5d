package review

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
	"mnemolint/lint/wording"
)

// Printer prints the changes of one review.
type Printer struct {
	review                    *Review
	palette                   display.Palette
	before, now               map[string]*memory.File
	entriesBefore, entriesNow map[string][]placedEntry
	changed                   map[string]bool
	secrets                   display.Secrets
	findings                  map[string][]lint.Finding
	analysis                  *prose.Notes
}

// Printer returns a printer for the review. It checks both states of the folder, to find out
// which findings the changes caused.
func (r *Review) Printer(palette display.Palette) *Printer {
	return &Printer{
		review:        r,
		palette:       palette,
		before:        filesOf(r.Accepted),
		now:           filesOf(r.Folder.Model),
		entriesBefore: entriesByNote(r.Accepted),
		entriesNow:    entriesByNote(r.Folder.Model),
		changed:       pathsOf(r.Changes),
		secrets:       display.SecretsOf(r.Accepted, r.Folder.Model),
		findings:      r.newFindings(),
		analysis:      prose.Read(r.Folder.Model),
	}
}

// WriteSummary prints one line for a change, with the rules of the errors and warnings that it brought.
func (p *Printer) WriteSummary(w io.Writer, change Change) {
	line := change.Kind + " " + change.Path
	if change.From != "" {
		line += ", which was " + change.From
	}
	var problems []string
	for _, finding := range p.findings[change.Path] {
		problem := finding.Severity.String() + " " + finding.Rule
		if finding.Severity > lint.Info && !slices.Contains(problems, problem) {
			problems = append(problems, problem)
		}
	}
	if len(problems) > 0 {
		line += " (new: " + strings.Join(problems, ", ") + ")"
	}
	fmt.Fprintln(w, escape.Revealed(line))
}

// Write prints one change in full: its text and entries, the older notes on a new note's subject, and its findings.
func (p *Printer) Write(w io.Writer, change Change) {
	heading := change.Kind + " " + p.review.Folder.Show(change.Path)
	if change.From != "" {
		heading += ", which was " + change.From
	}
	fmt.Fprintln(w, p.palette.Bold(escape.Revealed(heading)))
	old := p.before[change.oldPath()]
	now := p.now[change.Path]
	d := differ{Writer: w, palette: p.palette, secrets: p.secrets, byLine: isRewritten(old, now)}
	d.write(substance(old, p.changed), substance(now, p.changed))
	d.byLine = false
	oldEntries := ownEntries(p.entriesBefore, change)
	newEntries := ownEntries(p.entriesNow, change)
	showsHeadings := !slices.EqualFunc(oldEntries, newEntries, func(a, b placedEntry) bool {
		return a.heading == b.heading
	})
	d.write(entryLines(oldEntries, showsHeadings), entryLines(newEntries, showsHeadings))
	for _, move := range movedEntries(old, now, p.changed) {
		d.line("~", d.safe(move))
	}
	if change.Kind == Added {
		p.writeOlderNotes(d, now)
	}
	for _, finding := range p.findings[change.Path] {
		kind := p.palette.Severity(finding.Severity, finding.Severity.String()+" "+finding.Rule)
		line := finding.File.Position(finding.Span.Start).Line
		d.line(kind, d.safe(fmt.Sprintf("%s:%d: %s", finding.File.Path, line, finding.Message)))
	}
}

// isRewritten reports whether less than half of a note's body is left, so that marks within lines would not help.
func isRewritten(old, now *memory.File) bool {
	const shortestRewrite = 2
	if old == nil || now == nil || isListing(now) || len(old.Blocks) < shortestRewrite {
		return false
	}
	oldBody := bodyOf(old)
	newBody := bodyOf(now)
	kept := sharedShare(oldBody, newBody) * float64(max(len(oldBody), len(newBody)))
	return kept < float64(len(oldBody))/2
}

func (p *Printer) writeOlderNotes(d differ, note *memory.File) {
	const longestDescription = 160
	for _, other := range p.analysis.SameSubject(note) {
		if p.before[other.Path] == nil {
			continue
		}
		line := other.Path
		if display.Description(other) != "" {
			line += ": " + wording.Shorten(display.Description(other), longestDescription)
		}
		d.line(p.palette.Faint("older note on this subject:"), d.safe(line))
	}
}

// ownEntries returns the entries of a change's note. A line that is shared with other notes is shown with each of them.
func ownEntries(entries map[string][]placedEntry, change Change) []placedEntry {
	if change.From == "" {
		return entries[change.Path]
	}
	return slices.Concat(entries[change.From], entries[change.Path])
}

func entryLines(entries []placedEntry, withHeadings bool) []string {
	var lines []string
	for _, entry := range entries {
		place := "in " + entry.in
		if withHeadings && entry.heading != "" {
			place += ` under "` + entry.heading + `"`
		}
		lines = append(lines, place+": "+strings.Join(strings.Fields(entry.text), " "))
	}
	return lines
}

// movedEntries describes the entries of the index or a hub that now stand under another heading. A line diff may show
// such a move as a moved heading, or not at all. A heading that was only renamed is left to the line diff.
func movedEntries(old, now *memory.File, withoutEntriesOf map[string]bool) []string {
	if !isListing(old) || !isListing(now) {
		return nil
	}
	oldItems := itemsOf(old)
	newItems := itemsOf(now)
	oldHeadings := map[string]bool{}
	newHeadings := map[string]bool{}
	headingOf := map[string]string{}
	stays := map[string]bool{}
	for _, it := range oldItems {
		oldHeadings[it.heading], stays[keyOf(it)] = true, true
		headingOf[strings.Join(it.notes, "\n")] = it.heading
	}
	for _, it := range newItems {
		newHeadings[it.heading] = true
	}
	var moves []string
	for _, it := range newItems {
		oldHeading, existed := headingOf[strings.Join(it.notes, "\n")]
		if it.notes == nil || !existed || stays[keyOf(it)] || it.belongsTo(withoutEntriesOf) {
			continue
		}
		if oldHeading != "" && (newHeadings[oldHeading] || oldHeadings[it.heading]) {
			text := strings.Join(strings.Fields(it.text), " ")
			moves = append(moves, fmt.Sprintf(`moved from under "%s" to under "%s": %s`, oldHeading, it.heading, text))
		}
	}
	return moves
}
