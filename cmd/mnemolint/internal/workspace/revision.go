package workspace

import (
	"cmp"
	"fmt"
	"path"

	"mnemolint/cmd/mnemolint/internal/baseline"
	"mnemolint/cmd/mnemolint/internal/git"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// loadEarlier loads the folder as it was at the workspace's Revision, if it was there.
// It also gives the present path of each file that was renamed since.
func (w *Workspace) loadEarlier(f *Loaded) (old *memory.Folder, pathNow map[string]string, err error) {
	if w.Revision == "" {
		return nil, nil, nil
	}
	then, err := w.Git.At(w.Revision, f.Abs())
	if err != nil {
		return nil, nil, err
	}
	renames, err := w.Git.Renames(then, f.Git == git.StagedView)
	dirNow := then.Name
	index, moved := renames[path.Join(dirNow, f.Model.Index.Path)]
	if moved {
		then.Name = path.Dir(index)
	}
	if err != nil || !then.Exists() {
		return nil, nil, cmp.Or(err, w.Git.Err())
	}
	old, err = f.loadAt(then)
	if err != nil || w.Git.Err() != nil {
		return nil, nil, cmp.Or(w.Git.Err(), err)
	}
	pathNow = movedFiles(old, f.Model)
	for _, file := range f.Model.Files {
		was, renamed := renames[path.Join(dirNow, file.Path)]
		if renamed {
			inner, _ := vfs.Within(then.Name, was)
			pathNow[inner] = file.Path
		}
	}
	var removed []string
	for _, note := range old.Notes {
		if pathNow[note.Path] == "" && f.Model.At(note.Path) == nil {
			removed = append(removed, note.Path)
		}
	}
	if len(removed) > 0 {
		w.Notice(fmt.Sprintf("%s removed from %s since %s: %s", wording.Count(len(removed), "note"), f.Path, w.Revision,
			wording.Some(removed)))
	}
	return old, pathNow, nil
}

// loadMerged loads the folder as it is in the commit that is being merged into HEAD. It returns nil if there is none.
func (w *Workspace) loadMerged(f *Loaded) (*memory.Folder, error) {
	if w.Revision != "HEAD" {
		return nil, nil
	}
	location, found, err := w.Git.AtMergeHead(f.Abs())
	if !found || !location.Exists() {
		return nil, err
	}
	return f.loadAt(location)
}

// hideOld drops the findings that the folder had at the revision, or in the commit that is being merged.
func (f *Loaded) hideOld(findings []lint.Finding) []lint.Finding {
	findings = f.hideThoseOf(f.Linter.Earlier, nil, findings)
	return f.hideThoseOf(f.merged, f.Linter.Earlier, findings)
}

// hideThoseOf drops the findings that an old state of the folder has too, when checked with today's config.
// That state is itself compared with older, which may be nil.
func (f *Loaded) hideThoseOf(old, older *memory.Folder, findings []lint.Finding) []lint.Finding {
	if old == nil || len(findings) == 0 {
		return findings
	}
	linter := f.Linter
	linter.Repository = earlierRepository{f.Witness}
	linter.Earlier = older
	linter.Writable = nil
	linter.OnIgnored = nil
	linter.Brief = true
	var known []baseline.Row
	for _, finding := range linter.Check(old) {
		known = append(known, f.identify(finding).Renamed(finding.Subject, f.renamed))
	}
	shown, _ := baseline.Hide(findings, known, f.identify)
	return shown
}

// identify returns the key by which findings are compared. For a secret the key includes its
// value, which is safe since the key is never stored.
func (f *Loaded) identify(finding lint.Finding) baseline.Row {
	entry := baseline.RowFor(finding)
	if f.Rule(&finding).Traits.Has(lint.Confidential) {
		entry.About = finding.File.Unmasked(finding.Span)
	}
	return entry
}

// movedFiles finds the renames that git cannot see, because the new name is not added yet.
func movedFiles(old, now *memory.Folder) map[string]string {
	inOld := map[string]bool{}
	inNow := map[string]bool{}
	for _, file := range old.Files {
		inOld[file.Path] = true
	}
	newByText := map[string]string{}
	for _, file := range now.Files {
		inNow[file.Path] = true
		if !inOld[file.Path] {
			newByText[file.Text] = file.Path
		}
	}
	moved := map[string]string{}
	for _, file := range old.Files {
		name, same := newByText[file.Text]
		if same && !inNow[file.Path] {
			moved[file.Path] = name
		}
	}
	return moved
}
