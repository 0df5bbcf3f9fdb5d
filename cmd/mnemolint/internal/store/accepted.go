package store

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// Accepted is a folder as its user last saw it: the content of each file, by its path in the folder.
// It is stored as a zip archive, whose checksums show damage and whose comment gives the version.
type Accepted map[string]string

const (
	acceptedVersion = 1
	acceptedMark    = "mnemolint accepted copy, version %d"
)

// mostAcceptedBytes bounds the copy. A test lowers it.
var mostAcceptedBytes = 512 << 20

// ErrDamaged marks an accepted copy that can only be made anew.
var ErrDamaged = errors.New("it is damaged")

// AcceptedEdit is what a change does to one file of the accepted copy. Nil stands for no file.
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
		if is, has := after[path]; had != has || was != is {
			edits = append(edits, AcceptedEdit{[]byte(path), a.at(path), after.at(path)})
		}
	}
	return edits
}

func (a Accepted) at(path string) *[]byte {
	if content, has := a[path]; has {
		return new([]byte(content))
	}
	return nil
}

// turn takes a file from one state to another. What was accepted of it in between stays.
func (a Accepted) turn(path string, from, to *[]byte) {
	switch now, has := a[path]; {
	case has != (from != nil):
	case to == nil && has && now == string(*from):
		delete(a, path)
	case to != nil && !has:
		a[path] = string(*to)
	case to != nil:
		if merged, sound := Merge(string(*from), now, string(*to)); sound {
			a[path] = merged
		}
	}
}

// editAccepted makes or takes back edits. If that fails they only wait for review, so it is no error.
func (j *Journal) editAccepted(edits []AcceptedEdit, backwards bool) {
	if len(edits) == 0 {
		return
	}
	if accepted, _ := j.Accepted(); accepted != nil {
		for _, edit := range edits {
			if backwards {
				edit.Before, edit.After = edit.After, edit.Before
			}
			accepted.turn(string(edit.Path), edit.Before, edit.After)
		}
		_ = j.Accept(accepted)
	}
}

// HasAccepted reports whether there is an accepted copy, sound or not.
func (j *Journal) HasAccepted() bool {
	_, err := os.Stat(j.accepted)
	return err == nil
}

// Accepted reads the accepted copy. It is nil if there is none.
func (j *Journal) Accepted() (Accepted, error) {
	if !j.HasAccepted() {
		return nil, nil
	}
	content, err := os.ReadFile(j.accepted)
	var accepted Accepted
	if err == nil {
		accepted, err = parseAccepted(string(content))
	}
	if err != nil {
		return nil, fmt.Errorf("the accepted copy %s cannot be read: %w", j.accepted, err)
	}
	return accepted, nil
}

func parseAccepted(content string) (Accepted, error) {
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	version := 0
	if err == nil {
		_, err = fmt.Sscanf(archive.Comment, acceptedMark, &version)
	}
	if err != nil {
		return nil, ErrDamaged
	} else if version > acceptedVersion {
		return nil, fmt.Errorf("it has format version %d, and this release reads up to %d; upgrade mnemolint", version, acceptedVersion)
	}
	accepted, buffer := make(Accepted, len(archive.File)), make([]byte, 32<<10)
	for _, file := range archive.File {
		var text strings.Builder
		reader, err := file.Open()
		if err == nil {
			_, err = io.CopyBuffer(&text, reader, buffer)
		}
		if err != nil || file.Method != zip.Store || !filepath.IsLocal(file.Name) {
			return nil, ErrDamaged
		}
		accepted[file.Name] = text.String()
	}
	return accepted, nil
}

// Accept replaces the accepted copy, whole or not at all.
func (j *Journal) Accept(accepted Accepted) error {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	err := archive.SetComment(fmt.Sprintf(acceptedMark, acceptedVersion))
	for _, path := range slices.Sorted(maps.Keys(accepted)) {
		var file io.Writer
		if file, err = archive.CreateHeader(&zip.FileHeader{Name: path, Method: zip.Store}); err == nil {
			_, err = io.WriteString(file, accepted[path])
		}
		if err != nil {
			return err
		}
	}
	if err = errors.Join(err, archive.Close()); err != nil {
		return err
	} else if content.Len() > mostAcceptedBytes {
		return fmt.Errorf("the folder is larger than the %d MiB that an accepted copy may hold", mostAcceptedBytes>>20)
	}
	return j.locked(func() error {
		if err := errors.Join(os.MkdirAll(filepath.Dir(j.accepted), 0o700), j.replace(j.accepted, content.String())); err != nil {
			return fmt.Errorf("the accepted copy cannot be written: %w", err)
		}
		return nil
	})
}

// replace writes a private file by way of a draft, so that a kill leaves the old one or the new.
func (j *Journal) replace(name, content string) error {
	draft := filepath.Join(j.dir, "draft")
	_ = os.Remove(draft)
	err := step(func() error { return writeNew(draft, content, likeness{mode: 0o600}, true) })
	if err == nil {
		err = step(func() error { return robustio.Rename(draft, name) })
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}
