package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

const (
	// shownPerRule is how many findings of a rule, and related places of a finding, the first screen has.
	shownPerRule = 5
	// A first screen of more than screenLines becomes compact, with compactPerRule one-line findings of each rule.
	screenLines, compactPerRule = 60, 3
)

func writeShort(w io.Writer, r *Report, options Options) error {
	for _, finding := range r.Findings {
		_, err := io.WriteString(w, headline(finding, options.Palette))
		if err != nil {
			return err
		}
	}
	return nil
}

func headline(finding Finding, palette display.Palette) string {
	start := finding.Start()
	place := escape.Path(finding.Path) + ":" + strconv.Itoa(start.Line) + ":" + strconv.Itoa(start.Column) + ":"
	kind := finding.Severity.String() + " " + finding.Rule + ":"
	if palette.Enabled {
		place = palette.Bold(place)
		kind = palette.Severity(finding.Severity, kind)
	}
	return place + " " + kind + " " + escape.Text(finding.Message) + "\n"
}

// ByRule groups findings by rule, the errors last, where they stay on screen.
func ByRule(findings []Finding) [][]Finding {
	sorted := slices.Clone(findings)
	compare := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), strings.Compare(a.Rule, b.Rule))
	}
	slices.SortStableFunc(sorted, compare)
	var groups [][]Finding
	for start, i := 0, 1; i <= len(sorted); i++ {
		if i == len(sorted) || compare(sorted[start], sorted[i]) != 0 {
			groups = append(groups, sorted[start:i])
			start = i
		}
	}
	return groups
}

func writeText(w io.Writer, r *Report, options Options) error {
	shown := r.Findings
	if options.Named != nil {
		shown = slices.DeleteFunc(slices.Clone(shown), func(finding Finding) bool { return !options.Named(finding) })
	}
	var ending strings.Builder
	elsewhere := len(r.Findings) - len(shown)
	if elsewhere > 0 {
		fmt.Fprintf(&ending, "%s in what you named, and %s elsewhere in the folder. See all: %s\n\n",
			wording.Count(len(shown), "finding"), wording.Number(elsewhere), options.Palette.Bold(options.Command()))
	}
	if !options.Quiet {
		r.writeSummary(&ending, options)
	}
	groups := ByRule(shown)
	text, fits := fullText(groups, options, screenLines-strings.Count(ending.String(), "\n"))
	if !fits {
		text = compactText(groups, options)
	}
	_, err := io.WriteString(w, text+ending.String())
	return err
}

// fullText shows the first findings of each rule in full. It gives up once they pass a number of lines,
// unless the output is unfolded.
func fullText(groups [][]Finding, options Options, mostLines int) (text string, fits bool) {
	// Advice is slow to work out, so first see whether the findings could fit at all.
	const leastLinesPerFinding = 3
	leastLines := 0
	for _, group := range groups {
		leastLines += leastLinesPerFinding * min(len(group), shownPerRule)
	}
	if !options.Unfolded && leastLines > mostLines {
		return "", false
	}
	var all strings.Builder
	for _, group := range groups {
		writeGroup(&all, group, options)
		if !options.Unfolded && strings.Count(all.String(), "\n") > mostLines {
			return "", false
		}
	}
	return all.String(), true
}

// compactText shows errors in full and warnings as one line each. Info findings are left to the summary's counts,
// unless they fail the run or there is no summary.
func compactText(groups [][]Finding, options Options) string {
	var brief, full strings.Builder
	for _, group := range groups {
		first := group[0]
		switch {
		case first.Severity == lint.Error:
			writeGroup(&full, group, options)
		case first.Severity == lint.Info && !first.fails(options.FailOn) && !options.Quiet:
		default:
			for _, finding := range group[:min(len(group), compactPerRule)] {
				brief.WriteString(headline(finding, options.Palette))
			}
			if len(group) > compactPerRule {
				fmt.Fprintln(&brief, moreOf(group, compactPerRule, options))
			}
		}
	}
	hidesAdvice := len(groups) > 0 && groups[0][0].Severity != lint.Error
	if hidesAdvice {
		hint := "See every finding in full, with its advice: " + options.Command("--verbose")
		fmt.Fprintf(&brief, "%s\n\n", options.Palette.Faint(hint))
	}
	return brief.String() + full.String()
}

func writeGroup(w io.Writer, group []Finding, options Options) {
	for i, finding := range group {
		if i == shownPerRule && !options.Unfolded {
			fmt.Fprintf(w, "%s\n\n", moreOf(group, i, options))
			return
		}
		writeFinding(w, finding, options)
	}
}

// moreOf counts the findings of a rule that are not shown.
func moreOf(group []Finding, shown int, options Options) string {
	rule := group[0].Rule
	command := options.Command("--select", rule)
	return options.Palette.Faint(fmt.Sprintf("… and %d more of %s. See all: %s", len(group)-shown, rule, command))
}

// writeFinding prints a finding in full: its source line, related places, help and command.
func writeFinding(w io.Writer, finding Finding, options Options) {
	finding.Complete()
	palette := options.Palette
	fmt.Fprint(w, headline(finding, palette))
	source, indent, width := excerpt(finding.File, finding.Span)
	if source != "" {
		number := fmt.Sprintf("%5d", finding.Start().Line)
		underline := strings.Repeat(" ", indent) + palette.Severity(finding.Severity, strings.Repeat("^", width))
		fmt.Fprintf(w, "%s %s\n", palette.Faint(number+" |"), source)
		fmt.Fprintf(w, "%s %s\n", palette.Faint(strings.Repeat(" ", len(number))+" |"), underline)
	}
	for i, related := range finding.Related {
		if i == shownPerRule && !options.Unfolded && len(finding.Related) > i+1 {
			fmt.Fprintf(w, "      %s\n", palette.Faint(fmt.Sprintf("… and %d more", len(finding.Related)-i)))
			break
		}
		place := escape.Text(RelatedPosition(finding, related))
		fmt.Fprintf(w, "      %s %s: %s\n", palette.Faint("→"), place, escape.Text(related.Message))
	}
	fix := map[string]string{"safe": " [--fix does it]", "unsafe": " [--fix --unsafe-fixes does it]"}[finding.FixKind()]
	if options.FixChangesOldNotes {
		fix = ""
	}
	fmt.Fprintf(w, "      %s %s%s\n", palette.Bold("help:"), escape.Text(finding.Help), palette.Good(fix))
	proposal, hasCommand := finding.Finding.Command()
	if hasCommand {
		command := escape.Command(options.StepCommand(finding.Folder, proposal.Step))
		if proposal.Draft {
			fmt.Fprintf(w, "      %s %s\n", palette.Bold("draft:"), command)
		} else {
			fmt.Fprintf(w, "      %s  %s\n", palette.Bold("run:"), palette.Good(command))
		}
	}
	fmt.Fprintln(w)
}

// RelatedPosition names a related place briefly: by its line, or by its path in the folder.
func RelatedPosition(finding Finding, related lint.Related) string {
	line := strconv.Itoa(related.File.Position(related.Offset).Line)
	switch {
	case related.File == finding.File:
		return "line " + line
	case related.Offset == 0:
		return related.File.Path
	}
	return related.File.Path + ":" + line
}
