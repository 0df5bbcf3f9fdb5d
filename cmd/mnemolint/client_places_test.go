package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestWhichFolderClaudeCodeReads(t *testing.T) {
	const shared, local, user = "/.claude/settings.json", "/.claude/settings.local.json", "home/.claude/settings.json"
	for name, place := range map[string]struct {
		start    string
		settings map[string]string
	}{
		"subdirectory":              {"app/sub", nil},
		"worktree":                  {"tree", nil},
		"bare worktree":             {"bare-tree", nil},
		"outside git":               {"my_notes é😀", nil},
		"project":                   {"app", map[string]string{"app" + shared: "ROOT/a", user: "~/b"}},
		"project from below":        {"app/sub", map[string]string{"app" + shared: "ROOT/a"}},
		"project in a subdirectory": {"app/sub", map[string]string{"app/sub" + shared: "ROOT/a"}},
		"local from below": {
			"app/sub", map[string]string{"app" + local: "ROOT/a", "app/sub" + shared: "ROOT/b"},
		},
		"local in a subdirectory": {"app/sub", map[string]string{"app/sub" + local: "ROOT/a"}},
		"local twice": {
			"app/sub", map[string]string{"app" + local: "ROOT/a", "app/sub" + local: "ROOT/b"},
		},
		"local from a worktree":      {"tree", map[string]string{"app" + local: "ROOT/a"}},
		"local in a worktree":        {"tree", map[string]string{"tree" + local: "ROOT/a"}},
		"local in both checkouts":    {"tree", map[string]string{"app" + local: "ROOT/a", "tree" + local: "ROOT/b"}},
		"local above, in a worktree": {"tree/sub", map[string]string{"tree" + local: "ROOT/a"}},
		"user":                       {"app", map[string]string{user: "~/a/"}},
		"home itself":                {"app", map[string]string{user: "~/"}},
		"relative over absolute":     {"app", map[string]string{"app" + shared: "mem", user: "ROOT/a"}},
		"empty over absolute":        {"app", map[string]string{"app" + shared: "", user: "ROOT/a"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			m.must(".", "sh", "-c",
				`git -C app init -q && git -C app commit -qm x --allow-empty && git -C app worktree add -q ../tree &&
				git clone -q --bare app bare.git && git -C bare.git worktree add -q ../bare-tree`)
			m.put(place.start+"/.keep", "")
			for file, value := range place.settings {
				m.put(file, fmt.Sprintf(`{"autoMemoryDirectory": %q}`, strings.Replace(value, "ROOT", m.root, 1)))
			}
			key := projectKey.ReplaceAllString(m.root, "-")
			anywhere := strings.NewReplacer(m.root+"/", "", key, "KEY").Replace
			agree(t, func() string {
				return anywhere(
					filepath.Clean(
						regexp.MustCompile("memory at `([^`]+)`").FindStringSubmatch(m.converse(place.start))[1],
					),
				)
			}, func(theirs string) string {
				for _, decoy := range []string{"a", "b", strings.Replace(theirs, "KEY", key, 1)} {
					m.put(decoy+"/MEMORY.md", "")
				}
				var found struct{ Folders []struct{ Path string } }
				err := json.Unmarshal([]byte(m.must(place.start, m.mnemolint, "--format", "json")), &found)
				if err != nil || len(found.Folders) != 1 {
					t.Fatal(found, err)
				}
				return anywhere(found.Folders[0].Path)
			})
		})
	}
}
