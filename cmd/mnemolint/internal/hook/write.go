package hook

import (
	"errors"
	"fmt"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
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
	folder = folder.Only(func(rule lint.Rule) bool { return !rule.Traits.Has(lint.Transient) && rule.Severity >= lint.Warning })
	var r report.Report
	err = check(&r, w, folder, func(finding lint.Finding) bool {
		judgesNote := file.Kind != memory.Index && folder.Rule(&finding).Traits.Has(lint.WholeFile)
		return finding.Severity >= lint.Warning && (event.IsWrite() || !judgesNote || broughtAbout(event.Input, folder, finding))
	})
	return describe(fmt.Sprintf("the memory file %s has %s.", folder.Show(file.Path), wording.Count(len(r.Findings), "finding")), r.Findings), err
}
