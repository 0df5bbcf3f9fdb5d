package hook

import (
	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
)

// afterRead reports the removed paths that a note cites, before Claude acts on them.
func afterRead(w *workspace.Workspace, event claude.Event) (string, error) {
	folder, file, err := loadAround(w, event.Input.File)
	if file == nil {
		return "", err
	}
	folder = folder.Only(func(rule lint.Rule) bool { return rule.Traits.Has(lint.TellOnRead) })
	var r report.Report
	err = check(&r, w, folder, func(lint.Finding) bool { return true })
	return describe("the memory file "+folder.Show(file.Path)+" may be out of date.", r.Findings), err
}
