package workspace

import (
	"cmp"
	"fmt"
	"path"

	"mnemolint/cmd/mnemolint/internal/baseline"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// earlier is a folder as it was at the workspace's Revision.
type earlier struct {
	// model is nil if the folder did not exist.
	model *memory.Folder
	// pathNow gives the present path of each file that was renamed since.
	pathNow map[string]string
}

// recall loads the folder as it was at the workspace's Revision, once.
func (w *Workspace) recall(f *Loaded) error {
	if w.Revision == "" || f.earlier != nil {
		return nil
	}
	then, err := w.Git.At(w.Revision, f.Abs())
	if err != nil {
		return err
	}
	renames, err := w.Git.Renames(then, f.Git == vfs.StagedView)
	if err != nil {
		return err
	}
	dirNow := then.Name
	if index, moved := renames[path.Join(dirNow, f.Model.Index.Path)]; moved {
		then.Name = path.Dir(index)
	}
	if f.earlier = new(earlier); !then.Exists() {
		return nil
	}
	old, err := f.loadAt(then)
	if err = cmp.Or(w.Git.Err(), err); err != nil {
		return err
	}
	f.earlier.model, f.earlier.pathNow, f.Linter.Earlier = old, movedFiles(old, f.Model), old
	for _, file := range f.Model.Files {
		if was, renamed := renames[path.Join(dirNow, file.Path)]; renamed {
			inner, _ := vfs.Within(then.Name, was)
			f.earlier.pathNow[inner] = file.Path
		}
	}
	w.noticeRemoved(f)
	return nil
}

func (w *Workspace) noticeRemoved(f *Loaded) {
	var removed []string
	for _, note := range f.earlier.model.Notes {
		if f.earlier.pathNow[note.Path] == "" && f.Model.At(note.Path) == nil {
			removed = append(removed, note.Path)
		}
	}
	if len(removed) > 0 {
		w.Notice(fmt.Sprintf("%s removed from %s since %s: %s", wording.Count(len(removed), "note"), f.Path, w.Revision, wording.Some(removed)))
	}
}

// hideOld drops the findings that the folder already had. Both sides are checked with today's config.
func (f *Loaded) hideOld(findings []lint.Finding) []lint.Finding {
	if f.earlier == nil || f.earlier.model == nil || len(findings) == 0 {
		return findings
	}
	linter := f.Linter
	linter.Writable, linter.Repository, linter.Earlier, linter.Brief = nil, formerSurroundings{f.Witness}, nil, true
	var known []baseline.Entry
	for _, finding := range linter.Check(f.earlier.model) {
		known = append(known, identify(finding).Renamed(finding.Subject, f.earlier.pathNow))
	}
	shown, _ := baseline.Hide(findings, known, identify)
	return shown
}

// identify tells one secret from another by its value, which is safe here since the entry is never stored.
func identify(finding lint.Finding) baseline.Entry {
	entry := baseline.EntryFor(finding)
	if finding.Rule == "secret" {
		entry.About = finding.File.Unmasked(finding.Span)
	}
	return entry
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
