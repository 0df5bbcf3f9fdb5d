//go:build !unix

package store

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do where a new file inherits its rights from its directory.
func keepOwner(*os.File, fs.FileInfo) {}

// HasOtherNames cannot tell hard links from a file's description here.
func HasOtherNames(fs.FileInfo) bool { return false }
