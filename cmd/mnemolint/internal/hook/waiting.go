package hook

import (
	"strings"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/wording"
)

// whatWaits tells the user how many changes wait for review, in the folders that they have reviewed before.
func whatWaits(w *workspace.Workspace) string {
	var lines []string
	targets, _ := foldersOfProject(w)
	for _, target := range w.Distinct(append(targets, w.GoneFolders()...)) {
		if !w.Journal(target).HasAccepted() {
			continue
		}
		folder, err := w.Load(target)
		if err != nil {
			continue
		}
		seen, err := review.Open(w, folder)
		if err != nil {
			lines = append(lines, "mnemolint: "+escape.Text(err.Error()))
			continue
		}
		if seen == nil || len(seen.Changes) == 0 {
			continue
		}
		news := "memory has " + wording.Count(len(seen.Changes), "change") + " that you have not seen"
		if len(folder.Model.Notes) == 0 && folder.Model.Index.Missing {
			news = "the memory folder is gone, with " + wording.Count(len(seen.Changes),
				"file") + " that you had accepted"
		}
		lines = append(lines, escape.Text("mnemolint: "+news+". Run: mnemolint review "+escape.ShellWord(folder.Path)))
	}
	return strings.Join(lines, "\n")
}
