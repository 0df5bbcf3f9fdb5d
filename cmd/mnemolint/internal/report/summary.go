package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

// baselineWorthwhile is the number of unfixable findings from which a baseline is suggested.
const baselineWorthwhile = 10

func (r *Report) writeSummary(w io.Writer, options Options) {
	palette := options.Palette
	if len(r.Fixed) > 0 {
		fmt.Fprintln(w, palette.Good("Fixed "+Tally(r.Fixed)+"."))
	}
	if len(r.Findings) == 0 {
		fmt.Fprintln(w, palette.Good("No findings in "+r.extent()+"."))
	} else {
		fmt.Fprintln(w, palette.Bold(fmt.Sprintf("%s in %s:", wording.Count(len(r.Findings), "finding"), r.extent())))
	}
	groups := ByRule(r.Findings)
	for _, group := range groups {
		line := fmt.Sprintf("%5d  %s %-22s", len(group),
			palette.Severity(group[0].Severity, fmt.Sprintf("%-8s", group[0].Severity)), group[0].Rule)
		n := len(WithFix(group, "safe"))
		if n > 0 {
			line += palette.Good(fmt.Sprintf("%d fixable", n))
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
	hidden := r.Hidden()
	if hidden != "" {
		fmt.Fprintln(w, hidden)
	}
	r.writeNextCommands(w, options, groups)
}

// writeNextCommands suggests what to run next. groups holds the findings by rule.
func (r *Report) writeNextCommands(w io.Writer, options Options, groups [][]Finding) {
	suggest := func(purpose, command string) { fmt.Fprintf(w, "%s: %s\n", purpose, options.Palette.Bold(command)) }
	fixable := WithFix(r.Findings, "safe")
	unsafe := WithFix(r.Findings, "unsafe")
	hiddenFixes := options.Fixable - len(fixable)
	switch {
	case options.FixChangesOldNotes:
		fixable, unsafe = nil, nil
	case hiddenFixes > 0:
		const purpose = "Fix %d (%d of these, and %d hidden or revealed by a fix)"
		suggest(fmt.Sprintf(purpose, options.Fixable, len(fixable), hiddenFixes), options.Command("--fix"))
	case options.Fixable > 0:
		suggest(fmt.Sprintf("Fix %d of them", options.Fixable), options.Command("--fix"))
	}
	if len(unsafe) > 0 {
		suggest("See the unsafe fixes for "+Tally(unsafe), options.Command("--diff", "--unsafe-fixes"))
	}
	mayHaveStep := func(f Finding) bool { return f.FixKind() != "safe" && (f.Proposals != nil || f.Advise != nil) }
	i := slices.IndexFunc(r.Findings, mayHaveStep)
	// Under --new-from, a plan would be full of the old findings.
	if i >= 0 && options.Cure != nil && r.Old == 0 {
		suggest("Get a plan to reword and apply", options.Cure("plan", r.Findings[i].Folder))
		suggest("Or go through the same steps one by one", options.Cure("tidy", r.Findings[i].Folder))
	}
	baseline := options.UnusedBaseline
	switch {
	case len(groups) == 0:
	case baseline != "":
		purpose := escape.Path(baseline) + ` is not applied. Name it under "baseline:" in .mnemolint.yaml, or run`
		suggest(purpose, options.Command("--baseline", baseline))
	case len(r.Findings)-len(fixable) >= baselineWorthwhile && r.Known+r.Old == 0:
		command := options.Command("--write-baseline", workspace.CustomaryBaseline)
		suggest("Accept today's findings, so that only new ones are reported", command)
	case len(fixable) == 0:
		suggest("Read about a rule", "mnemolint rules "+groups[len(groups)-1][0].Rule)
	}
}

func (r *Report) extent() string {
	notes := 0
	for _, folder := range r.Folders {
		notes += len(folder.Model.Notes)
	}
	if len(r.Folders) == 1 {
		return fmt.Sprintf("%s (%s)", escape.Text(r.Folders[0].Path), wording.Count(notes, "note"))
	}
	return fmt.Sprintf("%s (%s)", wording.Count(len(r.Folders), "folder"), wording.Count(notes, "note"))
}

// Hidden says what the baseline and --new-from left out, or returns "".
func (r *Report) Hidden() string {
	var sentences []string
	if r.Known+r.Stale > 0 {
		sentences = append(sentences, fmt.Sprintf("%s hidden by the baseline; %s no longer needed.",
			wording.Count(r.Known, "finding"), wording.Count(r.Stale, "entry")))
	}
	if r.Old > 0 {
		sentences = append(sentences, wording.Count(r.Old, "older finding")+" hidden by --new-from.")
	}
	return strings.Join(sentences, " ")
}

// WithFix returns the findings whose FixKind is kind.
func WithFix(findings []Finding, kind string) []Finding {
	var found []Finding
	for _, finding := range findings {
		if finding.FixKind() == kind {
			found = append(found, finding)
		}
	}
	return found
}

// Tally formats a count of findings by rule, such as "3 findings (2 index-unlisted, 1 type-invalid)".
func Tally(findings []Finding) string {
	var counts []string
	for _, group := range ByRule(findings) {
		counts = append(counts, fmt.Sprintf("%d %s", len(group), group[0].Rule))
	}
	return fmt.Sprintf("%s (%s)", wording.Count(len(findings), "finding"), strings.Join(counts, ", "))
}

// Fails reports whether any finding fails the run. threshold is the severity that --fail-on gives, or zero.
func (r *Report) Fails(threshold lint.Severity) bool {
	return slices.ContainsFunc(r.Findings, func(finding Finding) bool { return finding.fails(threshold) })
}

// fails compares a finding with the given threshold, else with that of its folder's config, else with warning.
func (f Finding) fails(threshold lint.Severity) bool {
	return f.Severity >= cmp.Or(threshold, f.Folder.Config.FailOn, lint.Warning)
}
