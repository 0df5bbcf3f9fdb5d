//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a new file the old file's owner, which matters when root fixes a user's files.
// For other users it may fail, which is ignored.
func keepOwner(file *os.File, old fs.FileInfo) {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}

// HasOtherNames reports whether a file has hard links. Replacing such a file would break them.
func HasOtherNames(file fs.FileInfo) bool {
	stat, ok := file.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink > 1
}
