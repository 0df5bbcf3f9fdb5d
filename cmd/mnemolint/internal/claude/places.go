// Package claude knows where Claude Code keeps memory folders, and its hook protocol.
package claude

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

const (
	dotDirectory      = ".claude"
	projectsDirectory = "projects"
	memoryDirectory   = "memory"
	agentsDirectory   = "agent-memory"
	localAgents       = "agent-memory-local"
	configVariable    = "CLAUDE_CONFIG_DIR"
	keyVariable       = "CLAUDE_CODE_PROJECT_DIR_NAME"
	launchVariable    = "CLAUDE_PROJECT_DIR"
	offVariable       = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
	// longestKey is the length at which Claude Code truncates a project's key and appends a hash.
	longestKey = 200
)

// IsMemoryPlace reports whether an absolute path is one of the standard locations of a memory folder.
func IsMemoryPlace(dir string) bool {
	tail, resembles := PlaceName(filepath.ToSlash(dir))
	owner := filepath.Clean(strings.TrimSuffix(dir, filepath.FromSlash(tail)))
	first, _, _ := strings.Cut(tail, "/")
	switch {
	case !resembles || first == dotDirectory:
		return resembles
	case first != agentsDirectory && first != localAgents && first != projectsDirectory:
		return false
	}
	return filepath.Base(owner) == dotDirectory || owner == ConfigDir() || owner == vfs.Resolve(ConfigDir())
}

// IsDotDirectory reports whether dir is a .claude directory.
func IsDotDirectory(dir string) bool { return filepath.Base(dir) == dotDirectory }

// HoldsWorktrees reports whether dir is where Claude Code checks out other copies of a project.
func HoldsWorktrees(dir string) bool {
	return filepath.Base(dir) == "worktrees" && IsDotDirectory(filepath.Dir(dir))
}

// PlaceName returns the end of a slash-separated path, such as ".claude/memory", if it
// looks like a memory folder's. It names the folder in the same way on every machine.
func PlaceName(dir string) (tail string, resembles bool) {
	name := path.Base(dir)
	parent := path.Base(path.Dir(dir))
	switch {
	case name == memoryDirectory && parent == dotDirectory, strings.HasPrefix(parent, agentsDirectory):
		return path.Join(parent, name), true
	case name == memoryDirectory && path.Base(path.Dir(path.Dir(dir))) == projectsDirectory:
		return path.Join(projectsDirectory, parent, name), true
	}
	return "", false
}

// ConfigDir returns Claude Code's own directory.
func ConfigDir() string {
	dir, _ := filepath.Abs(ExpandHome(cmp.Or(os.Getenv(configVariable), "~/"+dotDirectory)))
	return dir
}

// ExpandHome replaces a leading "~/" with the user's home directory.
func ExpandHome(name string) string {
	home, err := os.UserHomeDir()
	rest, found := strings.CutPrefix(filepath.ToSlash(name), "~/")
	if found && err == nil {
		return filepath.Join(home, filepath.FromSlash(rest))
	}
	return name
}

// key returns the name of a project's directory under "projects", without truncation. Older
// versions of Claude Code kept underscores.
func key(project string, keepUnderscores bool) string {
	var encoded strings.Builder
	for _, r := range project {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_' && keepUnderscores {
			encoded.WriteRune(r)
		} else {
			encoded.WriteString(strings.Repeat("-", max(1, utf16.RuneLen(r))))
		}
	}
	return encoded.String()
}

// foldersFor returns where the memory of a project may be, likeliest first.
func foldersFor(project string) []string {
	projects := filepath.Join(ConfigDir(), projectsDirectory)
	var folders []string
	for _, name := range []string{key(project, false), key(project, true)} {
		if len(name) <= longestKey {
			folders = append(folders, filepath.Join(projects, name, memoryDirectory))
			continue
		}
		for _, existing := range subdirectories(projects) {
			if strings.HasPrefix(filepath.Base(existing), name[:longestKey]) {
				folders = append(folders, filepath.Join(existing, memoryDirectory))
			}
		}
	}
	return folders
}

func subdirectories(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var dirs []string
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if entry.IsDir() || !entry.Type().IsRegular() && vfs.Disk(name).IsDirectory() {
			dirs = append(dirs, name)
		}
	}
	return dirs
}
