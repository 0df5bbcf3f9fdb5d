package claude

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// Project is a directory in which Claude Code runs.
type Project struct {
	// Launch is where Claude Code is started.
	Launch string
	// Root is the top of the working tree, or Launch outside git.
	Root string
	// Main is the main checkout, or a bare repository; it differs from Root in a linked worktree.
	Main string
}

// ProjectAt returns the project that an absolute directory belongs to.
func ProjectAt(dir string) Project {
	top, found := vfs.Disk(dir).Repository()
	if !found {
		return Project{dir, dir, dir}
	}
	return Project{dir, top.Abs(), mainCheckout(top.Abs())}
}

// CurrentProject returns the project of CLAUDE_PROJECT_DIR if that is set, and else that of dir. A session may have
// changed directory since it started.
func CurrentProject(dir string) Project {
	launch := os.Getenv(launchVariable)
	if filepath.IsAbs(launch) {
		dir = vfs.Resolve(launch)
	}
	return ProjectAt(dir)
}

// mainCheckout returns the main checkout of a worktree. It reads git's files directly, since
// starting git is too slow for a hook.
func mainCheckout(top string) string {
	follow := func(dir, file, prefix string) (string, bool) {
		content, err := os.ReadFile(filepath.Join(dir, file))
		target := filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(string(content), prefix)))
		if !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		return target, err == nil
	}
	gitDir, linked := follow(top, ".git", "gitdir:")
	if linked {
		common, shared := follow(gitDir, "commondir", "")
		if shared {
			return strings.TrimSuffix(common, string(filepath.Separator)+".git")
		}
	}
	return top
}

// OwnFolders returns where Claude Code may keep the project's memory, likeliest
// first, and notices about the settings that it ignores.
func (p Project) OwnFolders() (folders, notices []string) {
	chosen, notices := p.MemorySetting()
	if chosen != "" {
		return []string{chosen}, notices
	}
	name := os.Getenv(keyVariable)
	if name != "" && os.Getenv(configVariable) != "" {
		return []string{filepath.Join(ConfigDir(), projectsDirectory, name, memoryDirectory)}, notices
	}
	// A user in a subdirectory may have started Claude Code at the repository's root, so those settings are tried too.
	var fromTop string
	if p.Launch != p.Root {
		var more []string
		fromTop, more = Project{p.Root, p.Root, p.Main}.MemorySetting()
		notices = append(notices, slices.DeleteFunc(more, func(notice string) bool {
			return slices.Contains(notices, notice)
		})...)
	}
	for _, folder := range slices.Concat(foldersFor(p.Main), foldersFor(p.Root), []string{fromTop}) {
		if folder != "" && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders, notices
}

// DotDirectory returns the project's .claude directory.
func (p Project) DotDirectory() string { return filepath.Join(p.Root, dotDirectory) }

// SharedFolder returns the customary place of memory that is committed with the project.
func (p Project) SharedFolder() string { return filepath.Join(p.Root, dotDirectory, memoryDirectory) }

// Worktrees returns the linked worktrees of the project's repository that are still there.
func (p Project) Worktrees() []Project {
	var worktrees []Project
	for _, record := range subdirectories(filepath.Join(p.Main, ".git", "worktrees")) {
		content, err := os.ReadFile(filepath.Join(record, "gitdir"))
		gitFile := filepath.FromSlash(strings.TrimSpace(string(content)))
		if !filepath.IsAbs(gitFile) {
			gitFile = filepath.Join(record, gitFile)
		}
		root := filepath.Dir(gitFile)
		if err == nil && vfs.Disk(root).IsRepository() {
			worktrees = append(worktrees, Project{root, root, p.Main})
		}
	}
	return worktrees
}

// MainCheckout returns the project as seen from its main checkout. A bare repository has none, so p is returned.
func (p Project) MainCheckout() Project {
	if p.Root == p.Main || !vfs.Disk(p.Main).IsRepository() {
		return p
	}
	return Project{p.Main, p.Main, p.Main}
}
