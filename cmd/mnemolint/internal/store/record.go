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
)

const recordVersion = 1

// record is what undo needs of one transaction. Paths and contents are bytes, since they need not be UTF-8.
type record struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	// ID names the temporary files that a kill may have left.
	ID          string         `json:"id"`
	Directories [][]byte       `json:"directories"`
	Files       []recordedFile `json:"files"`
}

type recordedFile struct {
	Path   []byte      `json:"path"`
	Before []byte      `json:"before"`
	Mode   fs.FileMode `json:"mode"`
	// After is a hash, since it is only ever compared.
	After   string `json:"after"`
	Created bool   `json:"created"`
	Deleted bool   `json:"deleted"`
}

func hash(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

func (t *transaction) record(command string) *record {
	r := &record{Version: recordVersion, Command: command, ID: t.id}
	for _, dir := range t.directories {
		r.Directories = append(r.Directories, []byte(dir))
	}
	for _, w := range t.writes {
		file := recordedFile{Path: []byte(w.Path), Before: []byte(w.Before), After: hash(w.After), Created: w.Create, Deleted: w.Delete}
		if info, err := os.Stat(w.Path); err == nil {
			file.Mode = info.Mode().Perm()
		}
		r.Files = append(r.Files, file)
	}
	return r
}

func parseRecord(content []byte) (*record, error) {
	var r record
	err := json.Unmarshal(content, &r)
	switch {
	case r.Version > recordVersion:
		return nil, fmt.Errorf("it has format version %d, and this release reads up to %d; upgrade mnemolint", r.Version, recordVersion)
	case err != nil || r.Version < 1 || len(r.Files) == 0 || r.ID == "" || strings.ContainsAny(r.ID, `/\`) ||
		slices.ContainsFunc(r.Files, func(file recordedFile) bool {
			return !filepath.IsAbs(string(file.Path)) || file.Created && file.Deleted
		}):
		return nil, errors.New("it is damaged; delete it to reach the change before")
	}
	return &r, nil
}

// reversal returns the writes that put every file back. One that is back already needs none.
func (r *record) reversal() ([]Write, error) {
	var writes []Write
	for _, file := range r.Files {
		path := string(file.Path)
		if holds(path, string(file.Before), file.Created) {
			continue
		}
		now, err := os.ReadFile(path)
		info, _ := os.Lstat(path)
		if asLeft := file.Deleted && info == nil || !file.Deleted && err == nil && info.Mode().IsRegular() && hash(string(now)) == file.After; !asLeft {
			return nil, &Error{Path: path, Cause: fmt.Errorf("it has changed since %q, and undo would lose that", r.Command)}
		}
		writes = append(writes, Write{Path: path, Before: string(now), After: string(file.Before), Create: file.Deleted, Delete: file.Created, Mode: file.Mode})
	}
	return writes, nil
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
