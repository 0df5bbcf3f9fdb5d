package git

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// object is a file as git lists it.
type object struct {
	mode, id           string
	unmerged, filtered bool
}

const (
	symlinkMode   = "120000"
	submoduleMode = "160000"
)

// content provides the type and the content of the files in a treeFS.
type content interface {
	// kind returns the file's type bits, or an error if the file does not exist.
	kind(name string, file object) (fs.FileMode, error)
	open(name string, file object) (io.ReadCloser, error)
	readLink(name string, file object) (string, error)
	close()
}

// treeFS is a file system of the paths that git listed. Symbolic links are
// followed within it, and never out of it.
type treeFS struct {
	files    map[string]object
	children map[string][]string
	content  content
}

func newTree(files map[string]object, content content) *treeFS {
	tree := &treeFS{files: files, children: map[string][]string{".": nil}, content: content}
	for name, file := range files {
		if file.mode == submoduleMode || file.mode == "040000" {
			// Leave out submodules. Their files belong to another repository.
			delete(files, name)
			tree.children[name] = nil
		}
		for known := false; !known; name = path.Dir(name) {
			dir := path.Dir(name)
			_, known = tree.children[dir]
			tree.children[dir] = append(tree.children[dir], path.Base(name))
		}
	}
	return tree
}

var (
	errLeavesRepository = errors.New("it leads out of the repository")
	errLinkLoop         = errors.New("too many levels of symbolic links")
)

// resolve follows the symbolic links in name, and returns the final path and its file type.
func (t *treeFS) resolve(name string) (string, fs.FileMode, error) {
	const mostLinks = 40
	// git keeps names that are not UTF-8, which fs.ValidPath refuses.
	if !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
		return "", 0, fs.ErrInvalid
	}
	done := "."
	rest := name
	mode := fs.ModeDir
	for links := 0; rest != "" && rest != "."; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		done = path.Join(done, part)
		if done == ".." {
			return "", 0, errLeavesRepository
		}
		var err error
		mode, err = t.kind(done)
		if err != nil {
			return "", 0, err
		}
		if mode&fs.ModeSymlink == 0 {
			continue
		}
		target, err := t.content.readLink(done, t.files[done])
		links++
		switch {
		case err != nil:
			return "", 0, err
		case links > mostLinks:
			return "", 0, errLinkLoop
		case path.IsAbs(target) || filepath.IsAbs(target):
			return "", 0, errLeavesRepository
		}
		done, rest, mode = ".", path.Join(path.Dir(done), target, rest), fs.ModeDir
	}
	return done, mode, nil
}

func (t *treeFS) kind(name string) (fs.FileMode, error) {
	_, isDirectory := t.children[name]
	if isDirectory {
		return fs.ModeDir, nil
	}
	file, listed := t.files[name]
	if listed {
		return t.content.kind(name, file)
	}
	return 0, fs.ErrNotExist
}

func (t *treeFS) Stat(name string) (fs.FileInfo, error) {
	_, mode, err := t.resolve(name)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return treeInfo{path.Base(name), mode}, nil
}

// lookUp is like resolve, but does not follow a link in the last path element.
func (t *treeFS) lookUp(name string) (string, fs.FileMode, error) {
	if !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
		return "", 0, fs.ErrInvalid
	}
	dir, _, err := t.resolve(path.Dir(name))
	if err != nil {
		return "", 0, err
	}
	resolved := path.Join(dir, path.Base(name))
	mode, err := t.kind(resolved)
	return resolved, mode, err
}

func (t *treeFS) Lstat(name string) (fs.FileInfo, error) {
	_, mode, err := t.lookUp(name)
	if err != nil {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: err}
	}
	return treeInfo{path.Base(name), mode}, nil
}

func (t *treeFS) ReadLink(name string) (string, error) {
	resolved, mode, err := t.lookUp(name)
	if err == nil && mode&fs.ModeSymlink != 0 {
		return t.content.readLink(resolved, t.files[resolved])
	}
	return "", &fs.PathError{Op: "readlink", Path: name, Err: cmp.Or(err, fs.ErrInvalid)}
}

func (t *treeFS) ReadDir(name string) ([]fs.DirEntry, error) {
	dir, mode, err := t.resolve(name)
	if err == nil && !mode.IsDir() {
		err = errors.New("not a directory")
	}
	if err != nil {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: err}
	}
	var entries []fs.DirEntry
	for _, child := range slices.Sorted(slices.Values(t.children[dir])) {
		// Only markdown files are checked on disk, since a search lists the whole repository.
		var mode fs.FileMode
		file, listed := t.files[path.Join(dir, child)]
		if !listed || file.mode == symlinkMode || strings.EqualFold(path.Ext(child), ".md") {
			mode, err = t.kind(path.Join(dir, child))
			if err != nil {
				continue
			}
		}
		entries = append(entries, fs.FileInfoToDirEntry(treeInfo{child, mode}))
	}
	return entries, nil
}

func (t *treeFS) Open(name string) (fs.File, error) {
	resolved, mode, err := t.resolve(name)
	info := treeInfo{path.Base(name), mode}
	if err == nil && mode.IsDir() {
		entries, err := t.ReadDir(name)
		return &treeDirectory{info, entries}, err
	}
	var reader io.ReadCloser
	if err == nil {
		reader, err = t.content.open(resolved, t.files[resolved])
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return treeFile{reader, info}, nil
}
