package git

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// workingTree reads tracked files from disk. os.Root keeps it inside the
// repository even if a directory was swapped for a link.
type workingTree struct{ root *os.Root }

func (w workingTree) kind(name string, _ object) (fs.FileMode, error) {
	info, err := w.root.Lstat(filepath.FromSlash(name))
	if err != nil {
		return 0, fs.ErrNotExist
	}
	return info.Mode().Type(), nil
}

func (w workingTree) open(name string, _ object) (io.ReadCloser, error) {
	return w.root.Open(filepath.FromSlash(name))
}

func (w workingTree) readLink(name string, _ object) (string, error) {
	target, err := w.root.Readlink(filepath.FromSlash(name))
	_, inside := vfs.Within(w.root.Name(), target)
	if err == nil && inside {
		target, err = filepath.Rel(filepath.Join(w.root.Name(), filepath.FromSlash(path.Dir(name))), target)
	}
	return filepath.ToSlash(target), err
}

func (w workingTree) close() { _ = w.root.Close() }
