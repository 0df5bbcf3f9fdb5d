package audit

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// ProjectOf returns the project whose settings apply to a folder. It is the current one unless the folder has another.
func ProjectOf(w *workspace.Workspace, target workspace.Target) claude.Project {
	current := claude.CurrentProject(w.Dir)
	dir := target.Project
	keyed := claude.ProjectsOf(target.Abs())
	if dir == "" && len(keyed) > 0 {
		dir = keyed[0]
	}
	project := claude.ProjectAt(cmp.Or(dir, target.Abs()))
	if project.Main == current.Main || dir == "" && !vfs.Disk(project.Root).IsRepository() {
		return current
	}
	return project
}

// RemarkIfMemoryIsOff returns one remark if Claude Code loads no memory in a project, and else none.
func RemarkIfMemoryIsOff(project claude.Project) []Remark {
	cause := project.MemorySwitchedOffBy()
	if cause == "" {
		return nil
	}
	message := "auto memory is turned off by " + cause + ", so Claude Code neither loads nor writes its notes"
	return []Remark{{Kind: "memory-off", Message: message, Certain: true}}
}

// addMisplaced adds the notes that lie near a place that Claude Code reads, but not in it.
func (s *surveyor) addMisplaced(keyed []claude.KeyedFolder) {
	for _, found := range s.add(claude.MistakenUserFolder(), "", "") {
		const message = "Claude Code does not load this folder by itself; to bring it to a project, run the draft there"
		found.remark("not-loaded", true, message)
		s.offerImport(found, nil)
	}
	for _, folder := range keyed {
		above := filepath.Dir(folder.Dir)
		if len(noteNames(above)) == 0 {
			continue
		}
		for _, found := range s.add(above, "", "") {
			found.remark("not-loaded", true, "these notes lie one level too high: Claude Code loads only "+folder.Dir)
			s.offerImport(found, []string{folder.Dir})
		}
	}
}

// addBehindLink adds a folder that is keyed on a symbolic link to its project, and reports whether it is one.
// Claude Code resolves the link, so it no longer reads that folder.
func (s *surveyor) addBehindLink(folder claude.KeyedFolder, project claude.Project) bool {
	places, _ := project.OwnFolders()
	hasRealPath := slices.ContainsFunc(folder.Projects, func(dir string) bool { return vfs.Resolve(dir) == dir })
	isLoaded := slices.ContainsFunc(places, func(dir string) bool {
		return vfs.Resolve(dir) == vfs.Resolve(folder.Dir)
	})
	if hasRealPath || isLoaded {
		return false
	}
	for _, found := range s.add(folder.Dir, project.Root, folder.Projects[0]) {
		const message = "%s now leads to %s through a symbolic link, and sessions read the folder of that real " +
			"path instead"
		found.remark("not-loaded", true, fmt.Sprintf(message, folder.Projects[0], vfs.Resolve(folder.Projects[0])))
		s.offerImport(found, places)
	}
	return true
}

// addWorktreeAgents adds the folders of agents in a project's worktrees, but only those with a note that the main
// checkout lacks. The others are copies.
func (s *surveyor) addWorktreeAgents(project claude.Project) {
	for _, worktree := range project.Worktrees() {
		for _, dir := range worktree.AgentFolders() {
			inWorktree, _ := filepath.Rel(worktree.Root, dir)
			home := filepath.Join(project.Root, inWorktree)
			only := slices.DeleteFunc(noteNames(dir), func(name string) bool {
				return vfs.Disk(filepath.Join(home, name)).Exists()
			})
			if len(only) == 0 {
				continue
			}
			for _, found := range s.add(dir, worktree.Root,
				fmt.Sprintf("agent %s in %s", filepath.Base(dir), project.Root)) {
				const message = "only this worktree has %s, so the agent does not see that in the main checkout"
				found.remark("worktree-only", true, fmt.Sprintf(message, wording.Some(only)))
				s.offerImport(found, []string{home})
			}
		}
	}
}

// noteNames returns the file names of the notes that lie directly in a directory.
func noteNames(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && memory.IsNoteName(entry.Name()) && !strings.EqualFold(entry.Name(), memory.IndexName) {
			names = append(names, entry.Name())
		}
	}
	return names
}
