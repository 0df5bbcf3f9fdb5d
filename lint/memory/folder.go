// Package memory models a Claude Code memory folder: its notes, its index and
// the links between them. It reads from an fs.FS and writes nothing.
package memory

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/memory/internal/phrases"
)

// Folder is a loaded memory folder. Treat it as read-only; it is then safe for concurrent use.
type Folder struct {
	// Index is never nil: see File.Missing.
	Index *File
	// Notes holds the notes and hubs that are not excluded, sorted by path.
	Notes []*File
	// Files holds Notes, the index if it exists, and conflict copies, sorted by path.
	Files []*File

	fsys     fs.FS
	dir      string
	options  Options
	listing  *listing
	all      []*File
	names    names
	citables func() *phrases.Set[citable]
}

// Options tunes Load. The zero value is ready for use.
type Options struct {
	// Repository is the directory in the same file system that is the root of
	// the repository around the folder, or "". A link may be relative to it.
	Repository string
	// Exclude picks, by their path in the folder, the files that are not to be checked.
	Exclude func(path string) bool
}

// Load reads and parses the folder at dir. It fails only if the folder cannot
// be listed; a file that cannot be read has its Err set.
func Load(fsys fs.FS, dir string, options Options) (*Folder, error) {
	listing, err := list(fsys, dir)
	if err != nil {
		return nil, fmt.Errorf("the folder %w", err)
	}
	parallel.Each(listing.files, func(file listedFile) {
		file.Excluded = options.Exclude != nil && options.Exclude(file.Path)
		if file.Err == nil && file.Kind != ConflictCopy {
			file.read(fsys, path.Join(dir, file.Path), file.mode)
		}
	})
	files := make([]*File, len(listing.files))
	for i, file := range listing.files {
		files[i] = file.File
	}
	listing.files = nil
	folder := &Folder{fsys: fsys, dir: dir, options: options, listing: listing}
	folder.connect(files)
	return folder, nil
}

// connect works out all that takes more than one file to know.
func (f *Folder) connect(files []*File) {
	slices.SortFunc(files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	maskRepeatedSecrets(files)
	f.all = files
	f.Index = &File{Path: IndexName, Kind: Index, Missing: true}
	for _, file := range files {
		if file.Kind == Index {
			f.Index = file
		}
		if file.Excluded {
			continue
		}
		f.Files = append(f.Files, file)
		if file.isNote() {
			f.Notes = append(f.Notes, file)
		}
	}
	f.names = indexNames(files)
	f.citables = sync.OnceValue(f.indexCitables)
	parallel.Each(files, func(file *File) {
		f.resolveLinks(file)
		f.findEntries(file)
	})
	f.markListed()
}

// With returns the folder as it would be if the files at the given paths had
// the given sources. Only the index can be added. Nothing is read again.
func (f *Folder) With(sources map[string]string) *Folder {
	files := make([]*File, 0, len(f.all)+1)
	for _, file := range f.all {
		files = append(files, file.unconnected())
	}
	if _, written := sources[IndexName]; written && f.Index.Missing {
		files = append(files, &File{Path: IndexName, Kind: Index})
	}
	parallel.Each(files, func(file *File) {
		if source, changed := sources[file.Path]; changed {
			*file = File{Path: file.Path, Kind: file.Kind, Excluded: file.Excluded, source: source}
			file.parse(nil)
		}
	})
	folder := &Folder{fsys: f.fsys, dir: f.dir, options: f.options, listing: f.listing}
	folder.connect(files)
	return folder
}

// unconnected returns a copy of the file as it was before connect saw it.
func (f *File) unconnected() *File {
	clone := &File{
		Path: f.Path, Kind: f.Kind, Text: f.Text, Err: f.Err, Excluded: f.Excluded, Frontmatter: f.Frontmatter,
		Blocks: f.Blocks, Links: slices.Clone(f.Links), Comments: f.Comments, Secrets: f.Secrets,
		source: f.source, blockComments: f.blockComments,
	}
	if clone.Kind == Hub {
		clone.Kind = Note
	}
	for i := range clone.Links {
		link := &clone.Links[i]
		link.To, link.Missing, link.Inexact = nil, false, false
	}
	return clone
}
