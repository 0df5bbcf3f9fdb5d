package workspace

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/baseline"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// hideOld drops the findings that the folder already had at the workspace's
// Revision. Both sides are checked with today's config.
func (w *Workspace) hideOld(f *Loaded, findings []lint.Finding) ([]lint.Finding, error) {
	then, err := w.Git.At(w.Revision, f.Abs())
	if err != nil {
		return nil, err
	}
	renames, err := vfs.Renames(then, w.Revision, f.Git == "--staged")
	if err != nil {
		return nil, err
	}
	dirNow := then.Name
	if index, moved := renames[path.Join(dirNow, f.Model.Index.Path)]; moved {
		then.Name = path.Dir(index)
	}
	if !then.Exists() {
		return findings, nil
	}
	old, err := f.LoadAt(then)
	if err != nil || len(findings) == 0 {
		return nil, err
	}

	pathNow := movedFiles(old, f.Model)
	for _, file := range f.Model.Files {
		if was, renamed := renames[path.Join(dirNow, file.Path)]; renamed {
			inner, _ := vfs.Within(then.Name, was)
			pathNow[inner] = file.Path
		}
	}
	linter := f.Linter
	linter.Writable = nil
	var known []baseline.Entry
	for _, finding := range linter.Check(old) {
		finding.File = &memory.File{Path: cmp.Or(pathNow[finding.File.Path], finding.File.Path)}
		// A subject may name notes, one on each line.
		names := strings.Split(finding.Subject, "\n")
		for i, name := range names {
			names[i] = cmp.Or(pathNow[name], name)
		}
		slices.Sort(names)
		finding.Subject = strings.Join(names, "\n")
		known = append(known, baseline.EntryFor(finding))
	}
	shown, _ := baseline.Hide(findings, known)
	return shown, nil
}

// movedFiles finds the renames that git cannot see, because the new name is not added yet.
func movedFiles(old, now *memory.Folder) map[string]string {
	inOld, inNow := map[string]bool{}, map[string]bool{}
	for _, file := range old.Files {
		inOld[file.Path] = true
	}
	newByText := map[string]string{}
	for _, file := range now.Files {
		if inNow[file.Path] = true; !inOld[file.Path] {
			newByText[file.Text] = file.Path
		}
	}
	moved := map[string]string{}
	for _, file := range old.Files {
		if name, same := newByText[file.Text]; same && !inNow[file.Path] {
			moved[file.Path] = name
		}
	}
	return moved
}
