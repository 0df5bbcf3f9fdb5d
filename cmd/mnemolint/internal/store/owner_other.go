//go:build !unix

package store

import (
	"io/fs"
	"os"
)

// keepOwner does nothing on this system, where a new file inherits its permissions from its directory.
func keepOwner(*os.File, fs.FileInfo) {}

// HasOtherNames always reports false on this system, where fs.FileInfo has no hard link count.
func HasOtherNames(fs.FileInfo) bool { return false }
