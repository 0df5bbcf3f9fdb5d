package hook

import (
	"slices"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
)

// atStop tells of the notes that this session wrote and that no later one will see.
func atStop(w *workspace.Workspace, event claude.Event) (string, error) {
	var r report.Report
	err := eachFolder(w, func(folder *workspace.Loaded) error {
		folder = folder.Only(func(rule lint.Rule) bool { return rule.Traits.Has(lint.TellAtStop) })
		return check(&r, w, folder, func(finding lint.Finding) bool {
			return finding.File.Session() == event.Session ||
				slices.ContainsFunc(finding.Related, func(lost lint.Related) bool { return lost.File.Session() == event.Session })
		})
	})
	if err != nil || len(r.Findings) == 0 {
		return "", err
	}
	return describe("later sessions will not see all the notes that this one wrote in "+r.Findings[0].Folder.Path+".", r.Findings), nil
}
