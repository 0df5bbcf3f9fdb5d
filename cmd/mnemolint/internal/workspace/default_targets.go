package workspace

import (
	"fmt"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/discover"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/vfs"
)

// findDefault returns the folders of a run that names no PATH.
func (w *Workspace) findDefault() ([]Target, error) {
	here, err := w.Open(w.Dir)
	if err != nil {
		return nil, err
	}
	targets, configured, err := w.Configured()
	if err != nil {
		return nil, err
	}
	if !configured {
		targets = w.nearby(here)
	}
	if here.Git != "" {
		if len(targets) == 0 && !configured {
			w.noticeNoneInGit(here)
		}
		return targets, nil
	}

	own, looked := w.Own()
	if len(own) == 0 && len(looked) > 0 && !configured && onlyAgents(targets) {
		w.noticeLeftBehind()
	}
	switch {
	case len(own) == 0 && len(targets) == 0:
		return nil,
			fmt.Errorf("no memory folder found: looked in and beneath %s, then for Claude Code's own at %s. Name "+
				"one: mnemolint PATH",
				w.Dir, strings.Join(looked, " and "))
	case !configured && onlyAgents(targets):
		return append(targets, own...), nil
	case len(own) > 0 && len(w.Distinct(slices.Concat(targets, own))) > len(w.Distinct(slices.Clone(targets))):
		w.Notice(fmt.Sprintf("Claude Code's own folder for this project is not checked; to check it, name it: %s",
			w.Display(own[0].Abs())))
	}
	return targets, nil
}

// noticeLeftBehind prints a notice about notes stored under the project's old path, since Claude
// Code does not move them.
func (w *Workspace) noticeLeftBehind() {
	const mostShown = 3
	left := claude.CurrentProject(w.Dir).LeftBehind()
	for _, old := range left[:min(len(left), mostShown)] {
		w.Notice(
			old +
				" is the memory of a project that is gone. If that was this one, before it moved, bring it along: " +
				"mnemolint import " + escape.ShellWord(old),
		)
	}
}

// nearby searches from the working directory, and failing that looks above it.
func (w *Workspace) nearby(here vfs.Location) []Target {
	var targets []Target
	search := func(dir vfs.Location) {
		if dir.Exists() {
			for _, folder := range discover.Search(dir, w.noticeSkipped) {
				targets = append(targets, Target{Location: folder})
			}
		}
	}
	search(here)
	folder, found := discover.Around(here)
	if found && len(targets) == 0 {
		return []Target{{Location: folder}}
	}
	dot, err := w.Open(claude.ProjectAt(w.Dir).DotDirectory())
	if err == nil && onlyAgents(targets) {
		search(dot)
	}
	return targets
}

// onlyAgents reports whether all the targets are subagents' folders.
func onlyAgents(targets []Target) bool {
	return !slices.ContainsFunc(targets, func(target Target) bool { return !claude.IsAgentFolder(target.Abs()) })
}

// Own returns Claude Code's own folder for the project in the working
// directory, if it has one, and the places looked at.
func (w *Workspace) Own() (targets []Target, looked []string) {
	project := claude.CurrentProject(w.Dir)
	looked, notices := project.OwnFolders()
	for _, notice := range notices {
		w.Notice(notice)
	}
	for _, dir := range looked {
		location := vfs.Disk(dir)
		if discover.HasMemory(location) {
			return []Target{{Location: location, Project: project.Root}}, looked
		}
	}
	return nil, looked
}
