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

// baselineWorthwhile is how many findings left after --fix make a baseline the next thing to try.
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

	fixable := WithFix(r.Findings, "safe")
	risky := WithFix(r.Findings, "unsafe")
	next := func(purpose, command string) { fmt.Fprintf(w, "%s: %s\n", purpose, palette.Bold(command)) }
	more := options.Fixable - len(fixable)
	if options.FixChangesOldNotes {
		fixable, risky = nil, nil
	} else if more > 0 {
		next(fmt.Sprintf("Fix %d (%d of these, and %d hidden or uncovered on the way)", options.Fixable, len(fixable),
			more), options.Command("--fix"))
	} else if options.Fixable > 0 {
		next(fmt.Sprintf("Fix %d of them", options.Fixable), options.Command("--fix"))
	}
	if len(risky) > 0 {
		next("See the unsafe fixes for "+Tally(risky), options.Command("--diff", "--unsafe-fixes"))
	}
	mayHaveStep := func(f Finding) bool { return f.FixKind() != "safe" && (f.Proposals != nil || f.Advise != nil) }
	// A plan would be full of the old findings.
	i := slices.IndexFunc(r.Findings, mayHaveStep)
	if i >= 0 && options.Cure != nil && r.Old == 0 {
		next("Get a plan to reword and apply", options.Cure("plan", r.Findings[i].Folder))
		next("Or go through the same steps, one card each", options.Cure("tidy", r.Findings[i].Folder))
	}
	file := options.UnusedBaseline
	if file != "" && len(groups) > 0 {
		next(fmt.Sprintf("%s is not applied. Name it under \"baseline:\" in .mnemolint.yaml, or run",
			escape.Path(file)), options.Command("--baseline", file))
	} else if len(r.Findings)-len(fixable) >= baselineWorthwhile && r.Known+r.Old == 0 {
		next("Accept today's findings, to hear only of new ones",
			options.Command("--write-baseline", workspace.CustomaryBaseline))
	} else if len(groups) > 0 && len(fixable) == 0 {
		next("Read about a rule", "mnemolint rules "+groups[len(groups)-1][0].Rule)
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

// Tally writes "3 findings (2 index-unlisted, 1 type-invalid)".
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
