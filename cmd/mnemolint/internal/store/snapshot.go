package store

import (
	"errors"
	"os"
	"path/filepath"
	"time"
)

// Snapshot is a copy of a folder, from which edits made by any tool can be taken back.
type Snapshot struct {
	// Files is keyed by the path in the folder.
	Files map[string]CopiedFile
	// Taken is the modification time of the snapshot's own file.
	Taken time.Time
}

var snapshotFormat = archiveFormat{name: "snapshot", version: 1}

// ErrNoSnapshot means that a folder has no snapshot, or only one that has expired.
var ErrNoSnapshot = errors.New("there is no snapshot")

// IsRecent reports whether the snapshot was taken in the last twelve hours.
func (s Snapshot) IsRecent() bool { return time.Since(s.Taken) < 12*time.Hour }

// HasSnapshot reports whether the folder has a snapshot that has not expired. The snapshot may be damaged.
func (j *Journal) HasSnapshot() bool { return !j.SnapshotTime().IsZero() }

// SnapshotTime returns when the folder's snapshot was taken, or the zero time if there is none.
func (j *Journal) SnapshotTime() time.Time {
	info, err := os.Stat(j.snapshot)
	if err != nil || time.Since(info.ModTime()) > longestKept {
		return time.Time{}
	}
	return info.ModTime()
}

// Snapshot reads the folder's snapshot, and verifies all of it.
func (j *Journal) Snapshot() (Snapshot, error) {
	taken := j.SnapshotTime()
	if taken.IsZero() {
		return Snapshot{}, ErrNoSnapshot
	}
	files, err := snapshotFormat.read(j.snapshot)
	return Snapshot{Files: files, Taken: taken}, err
}

// SaveSnapshot replaces the folder's snapshot atomically, and deletes the expired snapshots of all folders.
func (j *Journal) SaveSnapshot(files map[string]CopiedFile) error {
	removeExpired(j.SnapshotDir())
	return j.writeArchive(snapshotFormat, j.snapshot, files)
}

// SnapshotDir returns the directory that holds the snapshots of all folders.
func (j *Journal) SnapshotDir() string { return filepath.Dir(j.snapshot) }
