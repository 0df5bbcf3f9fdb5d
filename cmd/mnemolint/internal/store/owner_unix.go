//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters when root fixes a user's files. Anyone else may be refused, and owns the file then.
func keepOwner(file *os.File, old fs.FileInfo) {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}

// HasOtherNames reports whether a file has hard links, which replacing it would part from it.
func HasOtherNames(file fs.FileInfo) bool {
	stat, ok := file.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink > 1
}
