package plan

import (
	"fmt"
	"regexp"
	"strings"

	"mnemolint/lint/internal/yaml12"
)

var (
	errorLine = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)
	listItem  = regexp.MustCompile(`^ *- `)
)

// explainSyntax locates a YAML error by parsing each step separately, since the library often
// reports the line of the previous step.
func explainSyntax(text string, cause error) error {
	lines := strings.Split(text, "\n")
	var starts []int
	for i, line := range lines {
		bullet := listItem.FindString(line)
		if bullet != "" && (starts == nil || len(bullet) <= len(listItem.FindString(lines[starts[0]]))) {
			starts = append(starts, i)
		}
	}
	for n, start := range starts[:min(len(starts), MaxSteps)] {
		step := strings.Join(lines[start:append(starts, len(lines))[n+1]], "\n")
		_, err := yaml12.Parse(step)
		if err != nil {
			return fmt.Errorf("step %d, line %d: %s; %s", n+1, start+1, errorLine.ReplaceAllString(err.Error(), ""),
				adviceOn(step))
		}
	}
	return fmt.Errorf("%s; %s", strings.TrimPrefix(cause.Error(), "yaml: "), adviceOn(text))
}

func adviceOn(text string) string {
	switch {
	case strings.Contains(text, "\t"), strings.Contains(text, "\u00a0"):
		return "indent with plain spaces"
	case strings.Contains(text, "```"):
		return "leave out the fence that was around the pasted text"
	}
	return `put a value in quotes if it holds ": ", " #" or a bracket, and keep the steps' dashes in one column`
}
