package hook

import (
	"fmt"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

const sessionLines = 10

// atSessionStart lists the errors in the project's memory.
func atSessionStart(w *workspace.Workspace, _ claude.Event) (string, error) {
	var r report.Report
	targets, err := foldersOfProject(w)
	if err != nil {
		return "", err
	}
	err = eachFolder(w, targets, func(folder *workspace.Loaded) error {
		folder = folder.Only(func(rule lint.Rule) bool {
			return rule.Severity == lint.Error && !rule.Traits.Has(lint.OnRequest)
		})
		return check(&r, w, folder, func(finding lint.Finding) bool { return finding.Severity == lint.Error })
	})
	if err != nil || len(r.Findings) == 0 {
		return "", err
	}

	lines := []string{fmt.Sprintf("mnemolint: this project's memory has %s.", wording.Count(len(r.Findings), "error"))}
	for i, finding := range r.Findings {
		left := r.Findings[i:]
		if len(lines) == sessionLines-1 && len(left) > 1 {
			lines = append(lines, "Not shown: "+report.Tally(left)+". The command mnemolint lists them all.")
			break
		}
		line := fmt.Sprintf("- %s:%d %s: %s", finding.Path, finding.Start().Line, finding.Rule, finding.Message)
		finding.Complete()
		remedy := remedyOf(finding)
		if remedy != "" {
			line += ". " + remedy
		}
		lines = append(lines, display.Clip(escape.Text(line), claude.MaxContext/(2*sessionLines)))
	}
	return strings.Join(lines, "\n"), nil
}
