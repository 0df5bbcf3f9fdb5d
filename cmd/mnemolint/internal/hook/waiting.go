package hook

import (
	"strings"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/wording"
)

// whatWaits tells the user, where they use review, how much they have not seen.
func whatWaits(w *workspace.Workspace) string {
	var lines []string
	targets, _ := foldersOfProject(w)
	for _, target := range targets {
		if !w.Journal(target).HasAccepted() {
			continue
		}
		if folder, err := w.Load(target); err != nil {
			continue
		} else if seen, err := review.Open(w, folder); err != nil {
			lines = append(lines, "mnemolint: "+escape.Text(err.Error()))
		} else if seen != nil && len(seen.Changes) > 0 {
			lines = append(lines, escape.Text("mnemolint: memory has "+wording.Count(len(seen.Changes), "change")+" that you have not seen. Run: mnemolint review "+escape.ShellWord(folder.Path)))
		}
	}
	return strings.Join(lines, "\n")
}
