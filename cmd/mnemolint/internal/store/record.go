package store

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const recordVersion = 2

// record is what undo needs of one transaction. Paths and contents are bytes, since they need not be UTF-8.
type record struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	// Group is the same in records that are undone as one change.
	Group string `json:"group,omitempty"`
	// ID names the temporary files that a kill may have left.
	ID          string         `json:"id"`
	Directories [][]byte       `json:"directories"`
	Files       []recordedFile `json:"files"`
	Accepted    []AcceptedEdit `json:"accepted,omitempty"`
	// Undoes is set in the record that an undo keeps while it runs. It holds the numbers of the records being undone.
	Undoes []int `json:"undoes,omitempty"`
}

type recordedFile struct {
	Path   []byte      `json:"path"`
	Before []byte      `json:"before"`
	Mode   fs.FileMode `json:"mode"`
	// After is the SHA-256 of Text, the content after the change. Version 1 records have only the hash, so undo cannot
	// merge later edits for them.
	After    string    `json:"after"`
	Text     []byte    `json:"text,omitempty"`
	Modified time.Time `json:"modified,omitzero"`
	// From is the path that the note at Path had before, if it was renamed.
	From []byte `json:"from,omitempty"`
	// Reused is set if the note that was at Path went away, and another took the name.
	Reused  bool `json:"reused,omitempty"`
	Created bool `json:"created"`
	Deleted bool `json:"deleted"`
}

func hash(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

func (t *transaction) record(change Operation) *record {
	r := &record{
		Version:  recordVersion,
		Command:  change.Command,
		Group:    change.Group,
		ID:       t.id,
		Accepted: change.Accepted,
	}
	for _, dir := range t.directories {
		r.Directories = append(r.Directories, []byte(dir))
	}
	for _, w := range t.writes {
		file := recordedFile{
			Path:    []byte(w.Path),
			Before:  []byte(w.Before),
			After:   hash(w.After),
			Text:    []byte(w.After),
			From:    []byte(change.Renamed[w.Path]),
			Reused:  change.Reused[w.Path],
			Created: w.Create,
			Deleted: w.Delete,
		}
		info, err := os.Stat(w.Path)
		if err == nil {
			file.Mode = info.Mode().Perm()
			file.Modified = info.ModTime()
		}
		r.Files = append(r.Files, file)
	}
	return r
}

func parseRecord(content []byte) (*record, error) {
	var r record
	err := json.Unmarshal(content, &r)
	hasPlainID := r.ID != "" && !strings.ContainsAny(r.ID, `/\`)
	isSound := err == nil && r.Version >= 1 && len(r.Files) > 0 && hasPlainID
	switch {
	case r.Version > recordVersion:
		return nil, laterVersionError(r.Version, recordVersion)
	case !isSound || slices.ContainsFunc(r.Files, recordedFile.isDamaged):
		return nil, errors.New("it is damaged; delete it to reach earlier changes")
	}
	return &r, nil
}

// sweep removes the temporary files that a kill left behind.
func (r *record) sweep() {
	var directories []string
	for _, file := range r.Files {
		directories = append(directories, filepath.Dir(string(file.Path)))
	}
	slices.Sort(directories)
	for _, dir := range slices.Compact(directories) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), ".mnemolint-"+r.ID+"-") {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

func (r *record) madeDirectories() []string {
	var made []string
	for _, dir := range r.Directories {
		made = append(made, string(dir))
	}
	return made
}

func (f recordedFile) isDamaged() bool {
	hasWrongText := f.Text != nil && !f.hasText()
	return !filepath.IsAbs(string(f.Path)) || f.Created && f.Deleted || hasWrongText
}

// hasText reports whether the content after the change is known.
func (f recordedFile) hasText() bool { return hash(string(f.Text)) == f.After }

func readRecord(name string) (*record, error) {
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	r, err := parseRecord(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r, nil
}
