package hook

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/find"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// afterWrite tells of the written file's findings.
func afterWrite(event claude.Event) (string, error) {
	if event.Input.File == "" {
		return "", errors.New("the event has no tool_input.file_path")
	}
	if name := filepath.Base(event.Input.File); !memory.IsNoteName(name) && name != memory.IndexName {
		return "", nil
	}
	w, err := open(event)
	if err != nil {
		return "", err
	}
	written := w.Abs(event.Input.File)
	target, found := folderOf(w, written)
	if !found {
		return "", nil
	}
	folder, err := w.Load(target)
	if err != nil {
		return "", err
	}
	name, _ := vfs.Within(target.Abs(), written)
	i := slices.IndexFunc(folder.Model.Files, func(file *memory.File) bool { return file.Path == name })
	if i < 0 {
		return "", nil
	}

	file := folder.Model.Files[i]
	// Claude writes a note first and its entry next.
	folder.Linter.Ignore = []string{"index-unlisted"}
	var r report.Report
	err = check(&r, w, folder, func(finding lint.Finding) bool {
		return finding.File == file && finding.Severity >= lint.Warning &&
			(event.IsWrite() || !strings.HasPrefix(finding.Rule, "note-") || broughtAbout(event.Input, folder, finding))
	})
	return describe(r.Findings), err
}

// folderOf looks only upward from the file, and at the folders that settings name.
func folderOf(w *workspace.Workspace, file string) (workspace.Target, bool) {
	dir := vfs.Disk(filepath.Dir(file))
	around, found := find.Around(dir)
	// A named folder need not look like one yet. A broken config is reported once a folder is loaded.
	own, _ := w.Own()
	configured, _ := w.ConfiguredAround(dir)
	for _, target := range append(own, configured...) {
		if _, inside := vfs.Within(target.Abs(), file); inside && (!found || len(target.Name) >= len(around.Name)) {
			return target, true
		}
	}
	return workspace.Target{Location: around}, found
}

func describe(findings []report.Finding) string {
	if len(findings) == 0 {
		return ""
	}
	const roomForLastLine = 100
	text := fmt.Sprintf("mnemolint: the memory file %s has %s.", escape.Text(findings[0].Path), wording.Count(len(findings), "finding"))
	for i, finding := range findings {
		item := fmt.Sprintf("\n- line %d, %s %s: %s.", finding.Start().Line, finding.Severity, finding.Rule, escape.Text(finding.Message))
		const mostRelated = 12
		for _, related := range finding.Related[:min(len(finding.Related), mostRelated)] {
			item += "\n  " + escape.Text(report.RelatedPosition(finding, related)+": "+related.Message)
		}
		item += "\n  The rule's advice reads: " + escape.Text(finding.Help)
		if memory.Units(text+item) > claude.MaxContext-roomForLastLine {
			return text + fmt.Sprintf("\n%d more did not fit here.", len(findings)-i)
		}
		text += item
	}
	return text
}
