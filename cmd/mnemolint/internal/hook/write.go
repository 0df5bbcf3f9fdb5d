package hook

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// afterWrite tells of the written file's findings, and reminds Claude of what the write may have made untrue.
func afterWrite(w *workspace.Workspace, event claude.Event) (string, error) {
	if event.Input.File == "" {
		return "", errors.New("the event has no tool_input.file_path")
	}
	folder, file, err := loadAround(w, event.Input.File)
	if file == nil {
		return "", err
	}

	folder = folder.Only(func(rule lint.Rule) bool {
		return !rule.Traits.Has(lint.Transient|lint.OnRequest) && rule.Severity >= lint.Warning
	})
	var sameSubject []*memory.File
	if event.MakesFile() && !folder.Config.NoReminders {
		// The search runs as a lint rule, so that it shares the other rules' text analysis, which
		// is most of the hook's work.
		search := func(pass *lint.Pass) { sameSubject = pass.Prose().SameSubject(file) }
		linter := folder.Linter
		linter.Rules = append(slices.Clip(linter.Rules), lint.Rule{
			Name: "same-subject", Severity: lint.Info, Check: search,
		})
		folder = folder.With(linter)
	}
	var r report.Report
	err = check(&r, w, folder, func(finding lint.Finding) bool {
		judgesNote := file.Kind != memory.Index && folder.Rule(&finding).Traits.Has(lint.WholeFile)
		return finding.Severity >= lint.Warning &&
			(event.IsWrite() || !judgesNote || broughtAbout(event.Input, folder, finding))
	})
	reminder := remind(w, folder, file, event, sameSubject)
	for _, finding := range r.Findings {
		if finding.Rule == "note-unlinked" && len(reminder.notes) > 0 {
			dropSuggestions(finding.Finding, reminder.notes)
		}
	}
	heading := fmt.Sprintf("the memory file %s has %s.", folder.Show(file.Path),
		wording.Count(len(r.Findings), "finding"))
	return strings.TrimSpace(reminder.text + "\n" + describe(heading, r.Findings)), err
}

// dropSuggestions keeps a finding from offering as links the notes that the reminder has named already.
func dropSuggestions(finding *lint.Finding, named []*memory.File) {
	finding.Complete()
	finding.Related = slices.DeleteFunc(finding.Related, func(related lint.Related) bool {
		return slices.Contains(named, related.File)
	})
	finding.Help, finding.Proposals = "Add a [[link]] to a note that belongs with it, such as one named above.", nil
}
