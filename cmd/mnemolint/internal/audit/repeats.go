package audit

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
)

// RemarkOnRepeats names the notes that nearly repeat each other in three projects or more.
func (a *Audit) RemarkOnRepeats(folders []*workspace.Loaded) {
	const leastProjects = 3
	// Put all the notes into one folder in memory, so that the duplicate search can compare them.
	all := map[string]string{}
	owners := map[string]*workspace.Loaded{}
	for i, folder := range folders {
		for _, note := range folder.Model.Notes {
			if note.Kind == memory.Note && note.Err == nil && !note.Retired() {
				name := fmt.Sprintf("%d/%s", i, note.Path)
				all[name], owners[name] = note.Text, folder
			}
		}
	}
	empty, err := memory.Load(embed.FS{}, ".", memory.Options{})
	if err != nil || len(folders) < leastProjects {
		return
	}
	together := empty.Changed(all, nil)
	analysis := prose.Read(together)
	first := map[string]string{}
	groups := map[string][]string{}
	for _, note := range together.Notes {
		first[note.Path] = note.Path
		copied, found := analysis.Copied(note)
		if found && !copied.Contradicts {
			first[note.Path] = first[copied.Original.Path]
		}
		groups[first[note.Path]] = append(groups[first[note.Path]], note.Path)
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		projects := map[string]bool{}
		var shown []string
		for _, name := range groups[key] {
			_, inner, _ := strings.Cut(name, "/")
			projects[cmp.Or(owners[name].Project, owners[name].Path)] = true
			shown = append(shown, owners[name].Show(inner))
		}
		if len(projects) >= leastProjects {
			a.Remarks = append(a.Remarks, Remark{Kind: "repeated", Message: fmt.Sprintf(
				"notes in %d projects say nearly the same, so it probably belongs in your own CLAUDE.md: %s",
				len(projects), strings.Join(shown, ", "))})
		}
	}
}
