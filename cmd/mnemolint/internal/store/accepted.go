package store

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"
)

// Accepted is a folder as its user last saw it: the content of each file, by its path in the folder.
type Accepted map[string]string

var acceptedFormat = archiveFormat{name: "accepted copy", version: 1}

// AcceptedEdit is a change to one file of the accepted copy. A nil content means that the file does not exist.
type AcceptedEdit struct {
	Path   []byte  `json:"path"`
	Before *[]byte `json:"before"`
	After  *[]byte `json:"after"`
}

// EditsTo returns the edits that turn one copy into another.
func (a Accepted) EditsTo(after Accepted) (edits []AcceptedEdit) {
	both := maps.Clone(a)
	maps.Copy(both, after)
	for _, path := range slices.Sorted(maps.Keys(both)) {
		was, had := a[path]
		is, has := after[path]
		if had != has || was != is {
			edits = append(edits, AcceptedEdit{[]byte(path), a.at(path), after.at(path)})
		}
	}
	return edits
}

func (a Accepted) at(path string) *[]byte {
	content, has := a[path]
	if has {
		return new([]byte(content))
	}
	return nil
}

// turn applies one edit to a file of the accepted copy. Changes that were accepted in the meantime are kept.
func (a Accepted) turn(path string, from, to *[]byte) {
	now, has := a[path]
	switch {
	case has != (from != nil):
	case to == nil && has && now == string(*from):
		delete(a, path)
	case to != nil && !has:
		a[path] = string(*to)
	case to != nil:
		merged, sound := Merge(string(*from), now, string(*to))
		if sound {
			a[path] = merged
		}
	}
}

// editAccepted applies edits to the accepted copy, in order. Failures are ignored: the changes
// then simply show up in review.
func (j *Journal) editAccepted(edits []AcceptedEdit) {
	if len(edits) == 0 {
		return
	}
	accepted, _ := j.Accepted()
	if accepted == nil {
		return
	}
	for _, edit := range edits {
		accepted.turn(string(edit.Path), edit.Before, edit.After)
	}
	_ = j.Accept(accepted)
}

// inverse returns the edits that take some edits back.
func inverse(edits []AcceptedEdit) []AcceptedEdit {
	var inverted []AcceptedEdit
	for _, edit := range slices.Backward(edits) {
		inverted = append(inverted, AcceptedEdit{Path: edit.Path, Before: edit.After, After: edit.Before})
	}
	return inverted
}

// HasAccepted reports whether the folder has an accepted copy. The copy may be damaged.
func (j *Journal) HasAccepted() bool {
	_, err := os.Stat(j.accepted)
	return err == nil
}

// Accepted reads the accepted copy. It returns nil if there is none.
func (j *Journal) Accepted() (Accepted, error) {
	files, err := j.AcceptedFiles()
	if files == nil {
		return nil, err
	}
	return Contents(files), nil
}

// Contents returns the text of each copied file.
func Contents(files map[string]CopiedFile) map[string]string {
	contents := make(map[string]string, len(files))
	for path, file := range files {
		contents[path] = file.Content
	}
	return contents
}

// AcceptedFiles reads the accepted copy with the permissions of its files. It returns nil if there is none.
func (j *Journal) AcceptedFiles() (map[string]CopiedFile, error) {
	if !j.HasAccepted() {
		return nil, nil
	}
	return acceptedFormat.read(j.accepted)
}

// Accept replaces the accepted copy atomically. It records the permissions that each file has on disk,
// or, for a file that has been removed, those in the previous copy.
func (j *Journal) Accept(accepted Accepted) error {
	previous, _ := j.AcceptedFiles()
	files := make(map[string]CopiedFile, len(accepted))
	for path, content := range accepted {
		file := CopiedFile{Content: content, Mode: previous[path].Mode}
		info, err := os.Stat(filepath.Join(j.folder, filepath.FromSlash(path)))
		if err == nil {
			file.Mode = info.Mode().Perm()
		}
		files[path] = file
	}
	return j.writeArchive(acceptedFormat, j.accepted, files)
}

// replace writes a private file through a temporary one, so that a kill leaves either the old file or the new.
func (j *Journal) replace(name, content string) error {
	temporary := filepath.Join(j.dir, "temporary")
	_ = os.Remove(temporary)
	err := step(func() error { return writeNew(temporary, content, likeness{mode: 0o600}, true) })
	if err == nil {
		err = step(func() error { return robustio.Rename(temporary, name) })
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}
