package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
)

func writeGitHub(w io.Writer, r *Report, _ Options) error {
	commands := map[lint.Severity]string{lint.Info: "notice", lint.Warning: "warning", lint.Error: "error"}
	encode := func(text, special string) string {
		for _, c := range "%\r\n" + special {
			text = strings.ReplaceAll(text, string(c), fmt.Sprintf("%%%02X", c))
		}
		return escape.Text(text)
	}
	findings, unseen := worstFirst(r.Findings)
	if len(unseen) > 0 {
		fmt.Fprintf(w, "::notice title=mnemolint::GitHub shows %d annotations of each level. The log has %s more.\n", annotationsPerLevel, Tally(unseen))
	}
	for _, finding := range findings {
		start, end := finding.Start(), finding.end()
		place := fmt.Sprintf("file=%s,line=%d,endLine=%d", encode(finding.ciPath(finding.File), ":,"), start.Line, end.Line)
		// GitHub drops an annotation that has columns and several lines. Its end column is inclusive.
		if start.Line == end.Line {
			place += fmt.Sprintf(",col=%d,endColumn=%d", start.Column, max(start.Column, end.Column-1))
		}
		lines := []string{escape.Text(finding.Message)}
		for _, related := range finding.Related {
			lines = append(lines, escape.Text(RelatedPosition(finding, related)+": "+related.Message))
		}
		text := strings.Join(append(lines, escape.Text(finding.Help)), "\n")
		if _, err := fmt.Fprintf(w, "::%s %s,title=%s::%s\n", commands[finding.Severity], place, finding.Rule, encode(text, "")); err != nil {
			return err
		}
	}
	return nil
}

const annotationsPerLevel = 10

// worstFirst orders findings so that those that GitHub shows are the secrets, then
// some of each rule. It also returns those that GitHub will not show.
func worstFirst(findings []Finding) (ordered, unseen []Finding) {
	turn, seen := map[*lint.Finding]int{}, map[string]int{}
	for _, finding := range findings {
		if !finding.Of().Traits.Has(lint.Confidential) {
			seen[finding.Rule]++
			turn[finding.Finding] = seen[finding.Rule]
		}
	}
	ordered = slices.Clone(findings)
	slices.SortStableFunc(ordered, func(a, b Finding) int { return cmp.Or(int(b.Severity-a.Severity), turn[a.Finding]-turn[b.Finding]) })
	shown := map[lint.Severity]int{}
	for _, finding := range ordered {
		// The line that counts the rest is a notice too.
		if shown[finding.Severity]++; shown[finding.Severity] > annotationsPerLevel ||
			finding.Severity == lint.Info && shown[lint.Info] == annotationsPerLevel && (len(unseen) > 0 || ordered[len(ordered)-1] != finding) {
			unseen = append(unseen, finding)
		}
	}
	return ordered, unseen
}
