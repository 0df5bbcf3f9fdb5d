package audit

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/discover"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// Survey is every folder that Claude Code keeps for this user.
type Survey struct {
	Folders []*SurveyedFolder
	Remarks []Remark
}

// SurveyedFolder is a folder that the survey found, with its owner and the remarks about its location.
type SurveyedFolder struct {
	workspace.Target
	Owner   string
	Remarks []Remark
}

type surveyor struct {
	Survey
	workspace *workspace.Workspace
	byPath    map[string]*SurveyedFolder
}

// TakeSurvey finds the folders. It calls progress before each project that it looks into.
func TakeSurvey(w *workspace.Workspace, progress func(done, total int, name string)) Survey {
	s := &surveyor{workspace: w, byPath: map[string]*SurveyedFolder{}}
	keyed := claude.KeyedFolders()
	current := claude.ProjectAt(w.Dir)
	projects := []claude.Project{current}
	for _, folder := range keyed {
		for _, dir := range folder.Projects {
			project := claude.ProjectAt(vfs.Resolve(dir))
			if !slices.Contains(projects, project) {
				projects = append(projects, project)
			}
		}
	}
	s.addKeyed(keyed)

	var userAgents []*SurveyedFolder
	for _, dir := range claude.UserAgentFolders() {
		userAgents = append(userAgents, s.add(dir, "", "agent "+filepath.Base(dir))...)
	}
	isSurveyed := map[string]bool{}
	for i, project := range projects {
		progress(i, len(projects), project.Root)
		s.addChosen(project)
		s.remarkOnce(RemarkIfMemoryIsOff(project)...)
		// A repository and its worktrees are one project.
		if !isSurveyed[project.Main] {
			isSurveyed[project.Main] = true
			s.addAgents(project.MainCheckout(), userAgents)
			s.addWorktreeAgents(project.MainCheckout())
		}
	}
	s.addMisplaced(keyed)
	s.addCommitted(current)
	return s.Survey
}

// remarkOnce adds remarks that are not about a single folder, skipping any that were added before.
func (s *surveyor) remarkOnce(remarks ...Remark) {
	for _, remark := range remarks {
		if !slices.Contains(s.Remarks, remark) {
			s.Remarks = append(s.Remarks, remark)
		}
	}
}

// addCommitted adds the folders that the current project keeps in its own tree, other than its agents'.
func (s *surveyor) addCommitted(project claude.Project) {
	targets, _, _ := s.workspace.Configured()
	dirs := []string{project.SharedFolder()}
	for _, target := range targets {
		dirs = append(dirs, target.Abs())
	}
	around, isInFolder := discover.Around(vfs.Disk(s.workspace.Dir))
	if isInFolder {
		dirs = append(dirs, around.Abs())
	}
	for _, dir := range append(dirs, s.foldersIn(project)...) {
		if !claude.IsAgentFolder(dir) {
			s.add(dir, "", project.Root)
		}
	}
}

// foldersIn searches a project's repository for folders. A home directory is too large to search.
func (s *surveyor) foldersIn(project claude.Project) []string {
	home, _ := os.UserHomeDir()
	if !vfs.Disk(project.Root).IsRepository() || project.Root == home {
		return nil
	}
	var dirs []string
	for _, location := range discover.Search(vfs.Disk(project.Root), func(vfs.Location, error) {}) {
		top, _ := location.Repository()
		if top.Abs() == project.Root {
			dirs = append(dirs, location.Abs())
		}
	}
	return dirs
}

// add records the folder at dir, and returns it in a slice. It returns nil if dir has no notes or was added before.
func (s *surveyor) add(dir, project, owner string) []*SurveyedFolder {
	location := vfs.Disk(dir)
	if s.byPath[vfs.Resolve(dir)] != nil || !discover.HasMemory(location) {
		return nil
	}
	found := &SurveyedFolder{Target: workspace.Target{Location: location, Project: project}, Owner: owner}
	s.byPath[vfs.Resolve(dir)] = found
	s.Folders = append(s.Folders, found)
	return []*SurveyedFolder{found}
}

func (f *SurveyedFolder) remark(kind string, certain bool, message string) {
	remark := Remark{Kind: kind, Message: message, Certain: certain}
	if !slices.Contains(f.Remarks, remark) {
		f.Remarks = append(f.Remarks, remark)
	}
}

func (s *surveyor) addKeyed(keyed []claude.KeyedFolder) {
	byProject := map[string][]*SurveyedFolder{}
	for _, folder := range keyed {
		if len(folder.Projects) > 0 {
			project := claude.ProjectAt(vfs.Resolve(folder.Projects[0]))
			if s.addBehindLink(folder, project) {
				continue
			}
			byProject[project.Main] = append(byProject[project.Main],
				s.add(folder.Dir, project.Root, folder.Projects[0])...)
		}
	}
	for project, twins := range byProject {
		s.remarkOnEach(twins, "twin", func(others string) string {
			return fmt.Sprintf("%s seems to have a twin folder, %s; a session reads only one of them", project, others)
		})
		places, _ := claude.ProjectAt(project).OwnFolders()
		if len(twins) > 1 {
			for _, twin := range twins {
				s.offerImport(twin, places)
			}
		}
	}
	for _, folder := range keyed {
		if len(folder.Projects) > 0 {
			continue
		}
		for _, found := range s.add(folder.Dir, "", "") {
			if folder.Untraceable {
				found.remark("project-unknown", true,
					"cannot tell which project this is for: its name leads to no directory that can be read")
				continue
			}
			message := "its project seems to be gone or renamed, unless it is on a drive that is not mounted"
			var places []string
			for _, project := range slices.Sorted(maps.Keys(byProject)) {
				if folder.EndsLike(project) {
					message += "; it may now be " + project
					places, _ = claude.ProjectAt(project).OwnFolders()
				}
			}
			if places == nil {
				message += "; to bring it to a project, run the draft there"
			}
			found.remark("project-gone", false, message)
			s.offerImport(found, places)
		}
	}
}

// remarkOnEach adds to each folder a remark that names the other folders.
func (s *surveyor) remarkOnEach(folders []*SurveyedFolder, kind string, message func(others string) string) {
	for _, found := range folders {
		var others []string
		for _, other := range folders {
			if other != found {
				others = append(others, s.workspace.Display(other.Abs()))
			}
		}
		if len(others) > 0 {
			found.remark(kind, false, message(strings.Join(others, " and ")))
		}
	}
}

// addChosen adds the folder that a project's autoMemoryDirectory setting names.
func (s *surveyor) addChosen(project claude.Project) {
	dir, notices := project.MemorySetting()
	if dir != "" {
		s.add(dir, project.Root, "autoMemoryDirectory")
	}
	for _, notice := range notices {
		s.remarkOnce(Remark{Kind: "setting-ignored", Message: notice, Certain: true})
	}
}

func (s *surveyor) addAgents(project claude.Project, userAgents []*SurveyedFolder) {
	dirs := project.AgentFolders()
	// An agent that ran in a subdirectory left its memory there.
	for _, dir := range s.foldersIn(project) {
		if claude.IsAgentFolder(dir) {
			dirs = append(dirs, dir)
		}
	}
	byAgent := map[string][]*SurveyedFolder{}
	for _, dir := range dirs {
		agent := filepath.Base(dir)
		byAgent[agent] = append(byAgent[agent],
			s.add(dir, project.Root, fmt.Sprintf("agent %s in %s", agent, project.Root))...)
	}
	for _, agent := range slices.Sorted(maps.Keys(byAgent)) {
		folders := byAgent[agent]
		i := slices.IndexFunc(userAgents, func(f *SurveyedFolder) bool { return filepath.Base(f.Abs()) == agent })
		if i >= 0 {
			folders = append(folders, userAgents[i])
		}
		s.remarkOnEach(folders, "agent-split", func(others string) string {
			return fmt.Sprintf("the memory of agent %s seems to be split: it also has %s", agent, others)
		})
	}
}

// offerImport attaches a draft import command to a folder's last remark. The command imports into the first of places,
// or into the current project if places is empty.
func (s *surveyor) offerImport(found *SurveyedFolder, places []string) {
	words := []string{"mnemolint", "import", s.workspace.Display(found.Abs())}
	if len(places) > 0 {
		words = append(words, "--into", s.workspace.Display(places[0]))
		found.Remarks[len(found.Remarks)-1].destination = places[0]
	}
	if len(places) == 0 || vfs.Resolve(places[0]) != vfs.Resolve(found.Abs()) {
		found.Remarks[len(found.Remarks)-1].Draft = escape.Command(words)
	}
}

// GoneFolders returns the folders that have an accepted copy or a snapshot, but no files left.
// It looks at the current project, and at every project that Claude Code has a directory for.
func GoneFolders(w *workspace.Workspace) []workspace.Target {
	gone := w.GoneFolders()
	for _, keyed := range claude.KeyedFolders() {
		target := workspace.Target{Location: vfs.Disk(keyed.Dir)}
		if w.Journal(target).HasAccepted() && !discover.HasMemory(target.Location) {
			gone = append(gone, target)
		}
	}
	return gone
}
