package hook

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
)

// atStop reports the notes that this session wrote and that later sessions will not see.
func atStop(w *workspace.Workspace, event claude.Event) (string, error) {
	targets, err := foldersOfProject(w)
	if err != nil {
		return "", err
	}
	return tellOnce(w, targets, event.Session, "later sessions will not see all the notes that this one wrote in ")
}

// atSubagentStop reports the unlisted notes in an agent's folder. It considers all of them, since
// an agent's notes have no session id.
func atSubagentStop(w *workspace.Workspace, event claude.Event) (string, error) {
	var targets []workspace.Target
	for _, dir := range slices.Concat(claude.CurrentProject(w.Dir).AgentFolders(),
		claude.ProjectAt(w.Dir).AgentFolders(), claude.UserAgentFolders()) {
		// A plugin's agent is called plugin:agent.
		if filepath.Base(dir) == strings.ReplaceAll(event.Agent, ":", "-") {
			targets = append(targets, workspace.Target{Location: vfs.Disk(dir)})
		}
	}
	return tellOnce(w, w.Distinct(targets), "", "later runs of this agent will not see all its notes in ")
}

// tellOnce reports the unlisted or unloaded notes of a session, or of all sessions if session is empty. It records them
// beside the journal, so that each is reported once.
func tellOnce(w *workspace.Workspace, targets []workspace.Target, session, heading string) (string, error) {
	const list, longestList = "told", 2000
	var r report.Report
	err := eachFolder(w, targets, func(folder *workspace.Loaded) error {
		journal := w.Journal(folder.Target)
		told := journal.Recall(list)
		known := len(told)
		folder = folder.Only(func(rule lint.Rule) bool { return rule.Traits.Has(lint.TellAtStop) })
		err := check(&r, w, folder, func(finding lint.Finding) (isNews bool) {
			for _, place := range append([]lint.Related{{File: finding.File}}, finding.Related...) {
				key := fmt.Sprintf("%s %q %q", finding.Rule, session, place.File.Path)
				if (session == "" || place.File.Session() == session) && !slices.Contains(told, key) {
					told = append(told, key)
					isNews = true
				}
			}
			return isNews
		})
		if len(told) > known {
			// If the list cannot be saved, the notes are simply reported again.
			_ = journal.Remember(list, told[max(0, min(known, len(told)-longestList)):])
		}
		return err
	})
	if err != nil || len(r.Findings) == 0 {
		return "", err
	}
	return describe(heading+r.Findings[0].Folder.Path+".", r.Findings), nil
}
