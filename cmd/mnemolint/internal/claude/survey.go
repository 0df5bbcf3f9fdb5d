package claude

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// KeyedFolder is a place under "projects" where Claude Code may keep a project's memory.
type KeyedFolder struct {
	Dir, Key string
	// Projects holds the directories that map to this key. Several directories can have the same
	// key. It is empty if the project is gone.
	Projects []string
	// Untraceable is set if the key does not encode a path, or the path goes through an unreadable directory.
	Untraceable bool
}

// KeyedFolders returns the memory location of each project that Claude Code has seen, whether or not it has notes.
func KeyedFolders() []KeyedFolder {
	var folders []KeyedFolder
	for _, dir := range subdirectories(filepath.Join(ConfigDir(), projectsDirectory)) {
		folders = append(folders, keyedFolder(dir))
	}
	return folders
}

func keyedFolder(dir string) KeyedFolder {
	folder := KeyedFolder{Dir: filepath.Join(dir, memoryDirectory), Key: filepath.Base(dir)}
	name := folder.Key
	switch {
	case filepath.Separator == '/' && name[0] == '-':
		folder.trace("/")
	case filepath.Separator == '\\' && strings.HasPrefix(name[1:], "--"):
		folder.trace(name[:1] + `:\`)
	default:
		folder.Untraceable = true
	}
	return folder
}

// ProjectsOf returns the directories whose key leads to a memory folder.
func ProjectsOf(folder string) []string {
	dir := filepath.Dir(folder)
	if IsMemoryPlace(folder) && filepath.Base(filepath.Dir(dir)) == projectsDirectory {
		return keyedFolder(dir).Projects
	}
	return nil
}

// LeftBehind returns the memory folders of missing projects that may have been moved or renamed to this one. It prefers
// projects with the same name elsewhere to projects with another name in the same directory.
func (p Project) LeftBehind() []string {
	var moved, renamed []string
	for _, folder := range KeyedFolders() {
		files, _ := os.ReadDir(folder.Dir)
		switch {
		case len(folder.Projects) > 0 || folder.Untraceable || len(files) == 0:
		case folder.EndsLike(p.Main):
			moved = append(moved, folder.Dir)
		case strings.HasPrefix(folder.Key, key(filepath.Dir(p.Main), false)+"-"):
			renamed = append(renamed, folder.Dir)
		}
	}
	if moved != nil {
		return moved
	}
	return renamed
}

// trace searches beneath dir for the directories that map to the folder's key, and adds them to Projects.
func (f *KeyedFolder) trace(dir string) {
	wanted := f.Key[:min(len(f.Key), longestKey)]
	onTheWay := false
	for _, keepUnderscores := range []bool{false, true} {
		own := key(dir, keepUnderscores)
		if own == f.Key || len(f.Key) > longestKey && len(own) > longestKey && strings.HasPrefix(own, wanted) {
			f.Projects = append(f.Projects, dir)
			return
		}
		onTheWay = onTheWay || strings.HasPrefix(f.Key, strings.TrimSuffix(own, "-")+"-")
	}
	if !onTheWay {
		return
	}
	_, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrPermission) {
		f.Untraceable = true
	}
	for _, below := range subdirectories(dir) {
		f.trace(below)
	}
}

// EndsLike reports whether the folder's project had the same base name as dir.
func (f *KeyedFolder) EndsLike(dir string) bool {
	return strings.HasSuffix(key(f.Key, false), "-"+key(filepath.Base(dir), false))
}

// UserAgentFolders returns the folders that subagents keep across projects.
func UserAgentFolders() []string { return subdirectories(filepath.Join(ConfigDir(), agentsDirectory)) }

// AgentFolders returns the folders that subagents keep at the top of the project.
func (p Project) AgentFolders() []string {
	dot := filepath.Join(p.Root, dotDirectory)
	return append(subdirectories(filepath.Join(dot, agentsDirectory)),
		subdirectories(filepath.Join(dot, localAgents))...)
}

// IsAgentFolder reports whether dir is where a subagent keeps its memory.
func IsAgentFolder(dir string) bool {
	return IsMemoryPlace(dir) && strings.HasPrefix(filepath.Base(filepath.Dir(dir)), agentsDirectory)
}

// MistakenUserFolder returns where people often put notes for all projects. Claude Code does not read it.
func MistakenUserFolder() string { return filepath.Join(ConfigDir(), memoryDirectory) }
