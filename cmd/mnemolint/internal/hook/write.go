package hook

import (
	"errors"
	"fmt"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

// afterWrite tells of the written file's findings.
func afterWrite(w *workspace.Workspace, event claude.Event) (string, error) {
	if event.Input.File == "" {
		return "", errors.New("the event has no tool_input.file_path")
	}
	folder, file, err := loadAround(w, event.Input.File)
	if file == nil {
		return "", err
	}
	// Claude writes a note first and its entry next.
	folder.Linter.Ignore = []string{"index-unlisted"}
	var r report.Report
	err = check(&r, w, folder, func(finding lint.Finding) bool {
		return finding.Severity >= lint.Warning &&
			(event.IsWrite() || !strings.HasPrefix(finding.Rule, "note-") || broughtAbout(event.Input, folder, finding))
	})
	return describe(fmt.Sprintf("the memory file %s has %s.", folder.Show(file.Path), wording.Count(len(r.Findings), "finding")), r.Findings), err
}
