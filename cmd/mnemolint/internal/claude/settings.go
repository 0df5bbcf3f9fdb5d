package claude

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// managedDirectory holds the settings that an administrator has made.
var managedDirectory = cmp.Or(map[string]string{
	"darwin":  "/Library/Application Support/ClaudeCode",
	"windows": `C:\Program Files\ClaudeCode`,
}[runtime.GOOS], "/etc/claude-code")

// settings is what one file says of memory.
type settings struct {
	file      string
	err       error
	Directory *string `json:"autoMemoryDirectory"`
	Enabled   *bool   `json:"autoMemoryEnabled"`
}

// settingsFiles returns the files that Claude Code reads, strongest first.
func (p Project) settingsFiles() []string {
	dropIns, _ := filepath.Glob(filepath.Join(managedDirectory, "managed-settings.d", "[^.]*.json"))
	slices.Reverse(dropIns)
	return slices.Compact(append(dropIns,
		filepath.Join(managedDirectory, "managed-settings.json"),
		filepath.Join(p.Main, dotDirectory, "settings.local.json"),
		filepath.Join(p.Launch, dotDirectory, "settings.local.json"),
		filepath.Join(p.Launch, dotDirectory, "settings.json"),
		filepath.Join(ConfigDir(), "settings.json"),
	))
}

func (p Project) settings() []settings {
	var all []settings
	for _, file := range p.settingsFiles() {
		content, _ := os.ReadFile(file)
		if text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content); len(bytes.TrimSpace(text)) > 0 {
			read := settings{file: file}
			read.err = json.Unmarshal(text, &read)
			all = append(all, read)
		}
	}
	return all
}

// MemorySetting returns the folder that autoMemoryDirectory names, or "".
func (p Project) MemorySetting() (folder string, notices []string) {
	for _, read := range p.settings() {
		if read.err != nil {
			notices = append(notices, fmt.Sprintf("%s is not valid JSON, so any autoMemoryDirectory in it is not seen", read.file))
		}
		if read.err != nil || read.Directory == nil {
			continue
		}
		// A value that is dropped still hides those of the weaker files.
		const dropped = "%s sets %s (%q), which Claude Code silently ignores; %s"
		value := *read.Directory
		switch folder := filepath.Clean(ExpandHome(value)); {
		case value == "":
			return "", notices
		case !filepath.IsAbs(folder):
			return "", append(notices, fmt.Sprintf(dropped, read.file, "a relative autoMemoryDirectory", value, "make it absolute or start it with ~/"))
		case value[0] == '~' && folder == ExpandHome("~/"):
			return "", append(notices, fmt.Sprintf(dropped, read.file, "autoMemoryDirectory to the home directory itself", value, "name a directory in it"))
		default:
			return folder, notices
		}
	}
	return "", notices
}

// KeepsMemory reports whether Claude Code's memory is switched on.
func (p Project) KeepsMemory() bool {
	if off, err := strconv.ParseBool(os.Getenv(offVariable)); err == nil {
		return !off
	}
	for _, read := range p.settings() {
		if read.err == nil && read.Enabled != nil {
			return *read.Enabled
		}
	}
	return true
}
