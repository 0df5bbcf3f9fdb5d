package memory

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// listing is the result of walking the folder. Keys are relative paths in NFC.
type listing struct {
	files  []listedFile
	others map[string]bool
	// directories maps a directory's path, and its case-folded form, to the path as it is stored on disk.
	directories map[string]string
	// removed holds the files that a change in memory has removed, though they are still on disk.
	removed map[string]bool
	count   int
}

type listedFile struct {
	*File
	mode fs.FileMode
}

func list(fsys fs.FS, root string) (*listing, error) {
	entries, err := fs.ReadDir(fsys, root)
	if err != nil {
		return nil, unreadable(err)
	}
	l := &listing{others: map[string]bool{}, directories: map[string]string{}}
	return l, l.walk(fsys, root, ".", entries)
}

func (l *listing) walk(fsys fs.FS, root, dir string, entries []fs.DirEntry) error {
	l.count += len(entries)
	if l.count > maxFolderFiles {
		return errTooManyFiles
	}
	l.addDirectory(dir)
	index := ""
	if dir == "." {
		index = FindIndex(entries)
	}
	for _, entry := range entries {
		name := entry.Name()
		relative := path.Join(dir, name)
		file := listedFile{&File{Path: relative}, entry.Type()}
		switch {
		case name[0] == '.', name == "node_modules":
			continue
		case entry.IsDir():
			if err := l.enter(fsys, root, relative); err != nil {
				return err
			}
			continue
		case name == index:
			file.Kind = Index
		case name[0] != '_' && strings.Contains(strings.ToLower(name), ".md") && isConflictCopy(name):
			file.Kind = ConflictCopy
			l.others[nfc(relative)] = true
		case !IsNoteName(name) || isLinkToDirectory(fsys, path.Join(root, relative), entry):
			l.others[nfc(relative)] = true
			continue
		}
		l.files = append(l.files, file)
	}
	return nil
}

func (l *listing) addDirectory(dir string) {
	l.directories[nfc(dir)] = dir
	l.directories[fold(dir)] = cmp.Or(l.directories[fold(dir)], dir)
}

func (l *listing) enter(fsys fs.FS, root, dir string) error {
	l.others[nfc(dir)] = true
	entries, err := fs.ReadDir(fsys, path.Join(root, dir))
	if err != nil {
		cause := fmt.Errorf("is a directory that %w", unreadable(err))
		l.files = append(l.files, listedFile{File: &File{Path: dir, Err: cause}})
		return nil
	}
	if FindIndex(entries) == IndexName {
		return nil
	}
	return l.walk(fsys, root, dir, entries)
}

// FindIndex returns the name of the index among a directory's entries:
// IndexName, else that name in another letter case, else "".
func FindIndex(entries []fs.DirEntry) string {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return same(e.Name(), IndexName) && !e.IsDir() })
		if i >= 0 {
			return entries[i].Name()
		}
	}
	return ""
}

func isLinkToDirectory(fsys fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type().IsRegular() {
		return false
	}
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}
