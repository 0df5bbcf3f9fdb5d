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
	// firstCitables is the phrase set of the folder that this one was derived from. newNames
	// holds the notes added since.
	firstCitables   func() *phrases.Set[citable]
	newNames        []*File
	backlinks       func() map[*File][]*File
	hyphenGivesType func() bool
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
			file.source, file.Err = readSource(fsys, path.Join(dir, file.Path), file.mode)
		}
	})
	parallel.Each(listing.files, func(file listedFile) {
		if file.Err == nil && file.Kind != ConflictCopy {
			file.parse(nil)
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

// connect builds the folder from parsed files: it resolves their links, and marks the notes that the index lists.
func (f *Folder) connect(files []*File) {
	slices.SortFunc(files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	maskRepeatedSecrets(files, files)
	f.link(files, nil)
	f.setAsideCopies(files)
}

func (f *Folder) setAsideCopies(files []*File) {
	// Conflict copies must be hidden from rules and links, but can only be recognised after links are resolved. So
	// resolve again if there are any.
	copies := f.suspectedCopies()
	if len(copies) > 0 {
		for i, file := range files {
			files[i] = file.unconnected()
			if copies[file] {
				files[i].Kind, files[i].suspected = ConflictCopy, true
			}
		}
		f.link(files, nil)
	}
}

// link resolves the links of files, which are sorted by path. carryOver, if set, can reuse a file's previous links.
func (f *Folder) link(files []*File, carryOver func(*File) bool) {
	f.all = files
	f.Files = make([]*File, 0, len(files))
	f.Notes = make([]*File, 0, len(files))
	f.Index = &File{Path: IndexName, Kind: Index, Missing: true, dir: "."}
	targets := make([]*File, 0, len(files))
	for i, file := range files {
		file.position = i
		if file.dir == "" {
			file.locateIn()
		}
		if file.Kind != ConflictCopy {
			targets = append(targets, file)
		}
		if file.Kind == Index {
			f.Index = file
		}
		if !file.Excluded {
			f.Files = append(f.Files, file)
		}
		if !file.Excluded && file.isNote() {
			f.Notes = append(f.Notes, file)
		}
	}
	slices.SortFunc(targets, byStanding)
	f.names = indexNames(targets)
	if carryOver == nil || len(f.newNames) > len(targets)/4 {
		f.firstCitables = sync.OnceValue(func() *phrases.Set[citable] {
			return addCitables(phrases.NewSet[citable](len(targets)), targets)
		})
		f.newNames = nil
	}
	f.citables = f.firstCitables
	if f.newNames != nil {
		f.citables = sync.OnceValue(func() *phrases.Set[citable] {
			return addCitables(f.firstCitables().Clone(), f.newNames)
		})
	}
	f.hyphenGivesType = sync.OnceValue(f.namesTypesWithHyphen)
	f.backlinks = sync.OnceValue(f.traceBacklinks)
	unsettled := targets
	if carryOver != nil {
		unsettled = slices.DeleteFunc(slices.Clone(targets), carryOver)
	}
	parallel.Each(unsettled, func(file *File) {
		f.resolveLinks(file)
		f.findEntries(file)
	})
	f.markListed()
}

// Targets returns every file that can hold or be the target of a link: Files, plus the excluded ones.
func (f *Folder) Targets() []*File { return slices.Clip(f.all) }
