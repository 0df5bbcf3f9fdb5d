package changes

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
)

// referencesFromProject lists the lines of CLAUDE.md and AGENTS.md that mention a moved or
// removed note. Those files are never edited.
func referencesFromProject(w *workspace.Workspace, folder *workspace.Loaded, moved map[string]string) []string {
	var said []string
	oldPaths := slices.Sorted(maps.Keys(moved))
	for _, name := range []string{"CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md"} {
		if len(moved) == 0 {
			break
		}
		file := vfs.Disk(filepath.Join(folder.ProjectRoot(), name))
		for i, line := range strings.Split(memory.ReadFile(file.FS, file.Name).Text, "\n") {
			for _, old := range oldPaths {
				if mentions(line, old) {
					said = append(said, fmt.Sprintf("%s:%d still names %s; fix it by hand.", w.Display(file.Abs()),
						i+1, old))
				}
			}
		}
	}
	return said
}

func mentions(line, note string) bool {
	name := path.Base(note)
	stem := strings.TrimSuffix(name, path.Ext(name))
	line = strings.ReplaceAll(line, "%20", " ")
	if !strings.Contains(line, stem) {
		return false
	}
	return regexp.MustCompile(`(^|[^\w.-])` + regexp.QuoteMeta(name) + `\b|\[\[` + regexp.QuoteMeta(stem) + `[]|#]`).
		MatchString(line)
}
