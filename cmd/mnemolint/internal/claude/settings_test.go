package claude

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestManagedSettingsWinAndTheLastDropInFirst(t *testing.T) {
	root := t.TempDir()
	t.Setenv(configVariable, filepath.Join(root, "config"))
	t.Setenv(offVariable, "")
	defer func(was string) { managedDirectory = was }(managedDirectory)
	managedDirectory = filepath.Join(root, "etc")
	for _, step := range []struct {
		file, text, want string
		on               bool
	}{
		{
			"config/settings.json", "\ufeff{\"autoMemoryDirectory\": \"/user\", \"autoMemoryEnabled\": false}",
			"/user", false,
		},
		{".claude/settings.local.json", `{"autoMemoryDirectory": "/local"}`, "/local", false},
		{
			"etc/managed-settings.json", `{"autoMemoryDirectory": "/managed", "autoMemoryEnabled": true}`,
			"/managed", true,
		},
		{"etc/managed-settings.d/20-b.json", `{"autoMemoryDirectory": "/b"}`, "/b", true},
		{"etc/managed-settings.d/10-a.json", `{"autoMemoryDirectory": "/a"}`, "/b", true},
	} {
		file := filepath.Join(root, step.file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755),
			os.WriteFile(file, []byte(step.text), 0o644)); err != nil {
			t.Fatal(err)
		}
		project := ProjectAt(root)
		got, _ := project.MemorySetting()
		if got != step.want || project.KeepsMemory() != step.on {
			t.Errorf("with %s: %s, %v", step.file, got, project.KeepsMemory())
		}
	}
}
