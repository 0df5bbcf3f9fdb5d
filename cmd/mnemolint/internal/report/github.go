package report

import (
	"fmt"
	"io"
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
	for _, finding := range r.Findings {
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
