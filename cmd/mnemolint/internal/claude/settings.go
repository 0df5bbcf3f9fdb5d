package claude

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// settingsFiles returns the files that can set autoMemoryDirectory, strongest first.
func (p Project) settingsFiles() []string {
	managed := "/etc/claude-code"
	switch runtime.GOOS {
	case "darwin":
		managed = "/Library/Application Support/ClaudeCode"
	case "windows":
		managed = `C:\Program Files\ClaudeCode`
	}
	return []string{
		filepath.Join(managed, "managed-settings.json"),
		filepath.Join(p.Root, dotDirectory, "settings.local.json"),
		filepath.Join(p.Root, dotDirectory, "settings.json"),
		filepath.Join(ConfigDir(), "settings.json"),
	}
}

// MemorySetting returns the folder that autoMemoryDirectory names, or "".
func (p Project) MemorySetting() (folder string, notices []string) {
	for _, file := range p.settingsFiles() {
		content, err := os.ReadFile(file)
		if err != nil || len(bytes.TrimSpace(content)) == 0 {
			continue
		}
		var settings struct {
			Directory string `json:"autoMemoryDirectory"`
		}
		err = json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &settings)
		switch folder := ExpandHome(settings.Directory); {
		case err != nil:
			notices = append(notices, fmt.Sprintf("%s is not valid JSON, so any autoMemoryDirectory in it is not seen", file))
		case filepath.IsAbs(folder):
			return filepath.Clean(folder), notices
		case folder != "":
			notices = append(notices, fmt.Sprintf(
				"%s sets a relative autoMemoryDirectory (%q), which Claude Code silently ignores; make it absolute or start it with ~/", file, folder))
		}
	}
	return "", notices
}
