package hook

import (
	"fmt"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/find"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

const sessionLines = 10

// atSessionStart lists the errors in the project's memory. It does not search
// the tree, since a session may start in a home directory.
func atSessionStart(event claude.Event) (string, error) {
	w, err := open(event)
	if err != nil {
		return "", err
	}
	targets, configured, err := w.Configured()
	if err != nil {
		return "", err
	}
	if !configured {
		targets, _ = w.Own()
		if shared := vfs.Disk(claude.ProjectAt(w.Dir).SharedFolder()); find.HasMemory(shared) {
			targets = append(targets, workspace.Target{Location: shared})
		}
	}
	var r report.Report
	for _, target := range w.Distinct(targets) {
		folder, err := w.Load(target)
		if err == nil {
			err = check(&r, w, folder, func(finding lint.Finding) bool { return finding.Severity == lint.Error })
		}
		if err != nil {
			return "", err
		}
	}
	if len(r.Findings) == 0 {
		return "", nil
	}

	lines := []string{fmt.Sprintf("mnemolint: this project's memory has %s.", wording.Count(len(r.Findings), "error"))}
	for i, finding := range r.Findings {
		if left := r.Findings[i:]; len(lines) == sessionLines-1 && len(left) > 1 {
			lines = append(lines, "Not shown: "+report.Tally(left)+". The command mnemolint lists them all.")
			break
		}
		line := fmt.Sprintf("- %s:%d %s: %s", finding.Path, finding.Start().Line, finding.Rule, finding.Message)
		lines = append(lines, report.Clip(escape.Text(line), claude.MaxContext/(2*sessionLines)))
	}
	return strings.Join(lines, "\n"), nil
}
