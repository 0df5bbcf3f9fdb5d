// Package vfs presents the disk, git's tracked files, the staging area and old revisions alike, each as an fs.FS.
package vfs

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// View is a file system and the directory on disk that its root stands for.
type View struct {
	FS   fs.FS
	Root string
	// Git names the git view, such as "--staged". It is empty for the disk.
	Git string
}

// Location is a file or directory in a view.
type Location struct {
	*View
	// Name is the slash-separated path within the view.
	Name string
}

// Opener returns the location of an absolute path.
type Opener func(abs string) (Location, error)

// OnDisk is the Opener of the working tree.
func OnDisk(abs string) (Location, error) { return Disk(abs), nil }

// Disk returns the location of an absolute path on disk.
func Disk(abs string) Location {
	root := filepath.VolumeName(abs) + string(filepath.Separator)
	name, _ := Within(root, abs)
	return Location{&View{FS: diskFS(root), Root: root}, name}
}

// Abs returns the location's path on disk.
func (p Location) Abs() string { return filepath.Join(p.Root, filepath.FromSlash(p.Name)) }

// Join returns the location at a slash-separated path below this one.
func (p Location) Join(name string) Location { return Location{p.View, path.Join(p.Name, name)} }

// Parent returns the parent directory. The parent of the root is the root.
func (p Location) Parent() Location { return Location{p.View, path.Dir(p.Name)} }

// Stat returns the file's metadata, following symbolic links.
func (p Location) Stat() (fs.FileInfo, error) { return fs.Stat(p.FS, p.Name) }

// Exists reports whether there is anything at the location.
func (p Location) Exists() bool {
	_, err := p.Stat()
	return err == nil
}

// IsDirectory reports whether the location is a directory, following symbolic links.
func (p Location) IsDirectory() bool {
	info, err := p.Stat()
	return err == nil && info.IsDir()
}

// Upward yields the location and each directory above it.
func (p Location) Upward() iter.Seq[Location] {
	return func(yield func(Location) bool) {
		for at := p; yield(at) && at.Name != "."; {
			at = at.Parent()
		}
	}
}

// IsRepository reports whether the location is the top of a git working tree.
func (p Location) IsRepository() bool {
	if p.Git != "" {
		return p.Name == "."
	}
	return p.Join(".git").Exists()
}

// Repository returns the top of the working tree that the location is in.
func (p Location) Repository() (Location, bool) {
	for at := range p.Upward() {
		if at.IsRepository() {
			return at, true
		}
	}
	return Location{}, false
}

// Physical returns the location with symbolic links resolved.
func (p Location) Physical() Location {
	if p.Git != "" {
		return p
	}
	return Disk(Resolve(p.Abs()))
}

// Resolve follows the symbolic links in as much of an absolute path as exists.
func Resolve(abs string) string {
	resolved, err := filepath.EvalSymlinks(abs)
	if err == nil {
		return resolved
	}
	parent := filepath.Dir(abs)
	if parent != abs {
		return filepath.Join(Resolve(parent), filepath.Base(abs))
	}
	return abs
}

// Within returns the slash-separated path of abs below dir, if it lies there.
func Within(dir, abs string) (string, bool) {
	relative, err := filepath.Rel(dir, abs)
	relative = filepath.ToSlash(relative)
	return relative, err == nil && relative != ".." && !strings.HasPrefix(relative, "../")
}

// diskFS is like os.DirFS, but also accepts names that are not valid UTF-8.
type diskFS string

func (d diskFS) path(name string) string { return string(d) + filepath.FromSlash(name) }

// Open opens a file in non-blocking mode, so that a named pipe cannot hang the run. That also
// saves os.Open some system calls.
func (d diskFS) Open(name string) (fs.File, error) {
	return os.OpenFile(d.path(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (d diskFS) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.path(name)) }

func (d diskFS) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.path(name)) }
