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
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// managedDirectory holds the settings that an administrator has made.
var managedDirectory = cmp.Or(map[string]string{
	"darwin":  "/Library/Application Support/ClaudeCode",
	"windows": `C:\Program Files\ClaudeCode`,
}[runtime.GOOS], "/etc/claude-code")

// settings holds the memory settings of one settings file.
type settings struct {
	file      string
	err       error
	Directory *string `json:"autoMemoryDirectory"`
	Enabled   *bool   `json:"autoMemoryEnabled"`
	// Environment holds the variables that the file sets for each session.
	Environment struct {
		Off json.RawMessage `json:"CLAUDE_CODE_DISABLE_AUTO_MEMORY"`
	} `json:"env"`
}

// settingsFiles returns the settings files that Claude Code reads, highest priority first.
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
		text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
		if len(bytes.TrimSpace(text)) > 0 {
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
			notices = append(notices, fmt.Sprintf("%s is not valid JSON, so any autoMemoryDirectory in it is not seen",
				read.file))
		}
		if read.err != nil || read.Directory == nil {
			continue
		}
		// An invalid value is ignored, but still overrides the values in files of lower priority.
		const dropped = "%s sets %s (%q), which Claude Code silently ignores; %s"
		value := *read.Directory
		switch folder := filepath.Clean(ExpandHome(value)); {
		case value == "":
			return "", notices
		case !filepath.IsAbs(folder):
			return "", append(notices, fmt.Sprintf(dropped, read.file, "a relative autoMemoryDirectory", value,
				"make it absolute or start it with ~/"))
		case value[0] == '~' && folder == ExpandHome("~/"):
			return "", append(notices, fmt.Sprintf(dropped, read.file,
				"autoMemoryDirectory to the home directory itself", value, "name a directory in it"))
		default:
			return folder, notices
		}
	}
	return "", notices
}

// KeepsMemory reports whether Claude Code's memory is switched on.
func (p Project) KeepsMemory() bool { return p.MemorySwitchedOffBy() == "" }

// MemorySwitchedOffBy names the variable or the setting that turns Claude Code's memory off. It returns "" if it is on.
func (p Project) MemorySwitchedOffBy() string {
	variable := os.Getenv(offVariable)
	if isYes(variable) {
		return "the variable " + offVariable
	}
	if slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(variable)) {
		return ""
	}
	for _, read := range p.settings() {
		if read.err == nil && isYes(string(read.Environment.Off)) {
			return offVariable + " in " + read.file
		}
		if read.err != nil || read.Enabled == nil {
			continue
		}
		if *read.Enabled {
			return ""
		}
		return "autoMemoryEnabled in " + read.file
	}
	return ""
}

// isYes reports whether Claude Code takes the value of a variable for true. The value may be in JSON's quotes.
func isYes(value string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.Trim(value, `" `)))
}
