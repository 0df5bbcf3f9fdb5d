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

// shownPerRule is how many findings of a rule, and related places of a finding, the first screen has.
const shownPerRule = 5

func writeShort(w io.Writer, r *Report, options Options) error {
	for _, finding := range r.Findings {
		if _, err := io.WriteString(w, headline(finding, options.Palette)); err != nil {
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
		place, kind = palette.Bold(place), palette.Severity(finding.Severity, kind)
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
			groups, start = append(groups, sorted[start:i]), i
		}
	}
	return groups
}

func writeText(w io.Writer, r *Report, options Options) error {
	shown := r.Findings
	if options.Named != nil {
		shown = slices.DeleteFunc(slices.Clone(shown), func(finding Finding) bool { return !options.Named(finding) })
	}
	for _, group := range ByRule(shown) {
		for i, finding := range group {
			if i == shownPerRule && !options.Unfolded {
				more := fmt.Sprintf("… and %d more of %s. See all: %s", len(group)-i, finding.Rule, options.Command("--select", finding.Rule))
				fmt.Fprintf(w, "%s\n\n", options.Palette.Faint(more))
				break
			}
			WriteFinding(w, finding, options)
		}
	}
	if rest := len(r.Findings) - len(shown); rest > 0 {
		fmt.Fprintf(w, "%s in what you named, and %s elsewhere in the folder. See all: %s\n\n",
			wording.Count(len(shown), "finding"), wording.Number(rest), options.Palette.Bold(options.Command()))
	}
	if !options.Quiet {
		r.writeSummary(w, options)
	}
	return nil
}

// WriteFinding prints one finding as the text format does.
func WriteFinding(w io.Writer, finding Finding, options Options) {
	finding.Complete()
	palette := options.Palette
	fmt.Fprint(w, headline(finding, palette))
	if source, indent, width := excerpt(finding.File, finding.Span); source != "" {
		fmt.Fprintf(w, "%s %s\n", palette.Faint(fmt.Sprintf("%5d |", finding.Start().Line)), source)
		fmt.Fprintf(w, "%s %s%s\n", palette.Faint(fmt.Sprintf("%*s |", max(5, len(strconv.Itoa(finding.Start().Line))), "")),
			strings.Repeat(" ", indent), palette.Severity(finding.Severity, strings.Repeat("^", width)))
	}
	for i, related := range finding.Related {
		if i == shownPerRule && !options.Unfolded && len(finding.Related) > i+1 {
			fmt.Fprintf(w, "      %s\n", palette.Faint(fmt.Sprintf("… and %d more", len(finding.Related)-i)))
			break
		}
		fmt.Fprintf(w, "      %s %s: %s\n", palette.Faint("→"), escape.Text(RelatedPosition(finding, related)), escape.Text(related.Message))
	}
	fix := map[string]string{"safe": " [--fix does it]", "unsafe": " [--fix --unsafe-fixes does it]"}[finding.FixKind()]
	fmt.Fprintf(w, "      %s %s%s\n", palette.Bold("help:"), escape.Text(finding.Help), palette.Good(fix))
	if command := finding.Command(); finding.IsDraft() {
		fmt.Fprintf(w, "      %s %s\n", palette.Bold("draft:"), escape.Command(command))
	} else if command != nil {
		fmt.Fprintf(w, "      %s  %s\n", palette.Bold("run:"), palette.Good(escape.Command(command)))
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
