package git

import (
	"io"
	"io/fs"
	"time"
)

type treeFile struct {
	io.ReadCloser
	info treeInfo
}

func (f treeFile) Stat() (fs.FileInfo, error) { return f.info, nil }

type treeDirectory struct {
	info   treeInfo
	unread []fs.DirEntry
}

func (d *treeDirectory) Stat() (fs.FileInfo, error) { return d.info, nil }
func (*treeDirectory) Close() error                 { return nil }

func (d *treeDirectory) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: d.info.name, Err: fs.ErrInvalid}
}

func (d *treeDirectory) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(d.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(d.unread) {
		count = len(d.unread)
	}
	entries := d.unread[:count]
	d.unread = d.unread[count:]
	return entries, nil
}

// treeInfo is an fs.FileInfo with only a name and a type, which is all that git lists.
type treeInfo struct {
	name string
	mode fs.FileMode
}

func (i treeInfo) Name() string      { return i.name }
func (i treeInfo) Mode() fs.FileMode { return i.mode }
func (i treeInfo) IsDir() bool       { return i.mode.IsDir() }
func (treeInfo) Size() int64         { return 0 }
func (treeInfo) ModTime() time.Time  { return time.Time{} }
func (treeInfo) Sys() any            { return nil }
