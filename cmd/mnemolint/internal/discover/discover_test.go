package discover

import (
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// disk makes a file system of paths. A name that starts with "typed" has a type, and "MEMORY.md>x" links to x.
func disk(paths string) vfs.Location {
	fsys := fstest.MapFS{}
	for name := range strings.FieldsSeq(paths) {
		name, target, _ := strings.Cut(name, ">")
		content := "See [it](" + target + ")."
		if strings.HasPrefix(path.Base(name), "typed") {
			content = "---\ntype: user\n---\n"
		}
		fsys[name] = &fstest.MapFile{Data: []byte(content), Mode: fs.ModePerm}
	}
	return vfs.Location{View: &vfs.View{FS: fsys, Root: "/disk"}, Name: "."}
}

func names(folders []vfs.Location) string {
	var found []string
	for _, folder := range folders {
		found = append(found, folder.Name)
	}
	return strings.Join(found, " ")
}

func TestSearch(t *testing.T) {
	for paths, want := range map[string]string{
		".claude/memory/a.md":                                       ".claude/memory",
		"web/.claude/agent-memory/tester/MEMORY.md":                 "web/.claude/agent-memory/tester",
		".claude/projects/-app/memory/a.md":                         ".claude/projects/-app/memory",
		"notes/MEMORY.md notes/typed.md":                            "notes",
		"notes/MEMORY.md>sub/typed.md notes/sub/typed.md":           "notes",
		"notes/MEMORY.md notes/typed.md notes/inner/MEMORY.md":      "notes notes/inner",
		".git/x MEMORY.md typed.md":                                 "",
		".git/x MEMORY.md>typed.md typed.md tool/MEMORY.md":         ".",
		"agent-memory-server/docs/a.md projects/kernel/memory/a.md": "",
		".claude/worktrees/topic/.claude/memory/a.md":               "",
		"notes/MEMORY.md notes/a.md":                                "",
		"guide/memory.md guide/typed.md":                            "",
		"node_modules/x/MEMORY.md node_modules/x/typed.md":          "",
	} {
		got := names(Search(disk(paths), nil))
		if got != want {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

func TestNamed(t *testing.T) {
	root := disk("m/MEMORY.md m/typed.md m/sub/a.md bare/typed.md docs/a.md")
	for name, want := range map[string]string{
		"m": "m", "m/sub": "m", "m/sub/a.md": "m", "bare": "bare", "docs": "", "docs/a.md": "", ".": "m",
	} {
		got := names(Named(root.Join(name), path.Ext(name) != ".md", nil))
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
