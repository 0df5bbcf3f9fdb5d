package memory

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"mnemolint/lint/internal/parallel"
)

// With returns the folder as it would be if the files at the given paths had
// the given sources. Only the index can be added. Nothing is read again.
func (f *Folder) With(sources map[string]string) *Folder {
	known := maps.Clone(sources)
	maps.DeleteFunc(known, func(name, _ string) bool { return f.names.byPath[nfc(name)] == nil && name != f.Index.Path })
	return f.Changed(known, nil)
}

// Changed returns the folder as it would be if some files were written, new
// or not, and others removed. Nothing is read again.
func (f *Folder) Changed(written map[string]string, removed []string) *Folder {
	gone := make(map[string]bool, len(removed))
	listing := &listing{others: f.listing.others, directories: maps.Clone(f.listing.directories), removed: map[string]bool{}}
	maps.Copy(listing.removed, f.listing.removed)
	for _, name := range removed {
		gone[name], listing.removed[nfc(name)] = true, true
	}
	files, parsed := make([]*File, 0, len(f.all)+len(written)), map[string]*File{}
	for _, file := range f.all {
		if _, rewritten := written[file.Path]; !rewritten && !gone[file.Path] {
			files = append(files, file.unconnected())
		} else if file.isNote() && file.Err == nil {
			parsed[file.source] = file
		}
	}
	files = append(files, parallel.Map(slices.Collect(maps.Keys(written)), func(name string) *File {
		file := &File{Path: name, Excluded: f.options.Exclude != nil && f.options.Exclude(name), source: written[name]}
		if name == f.Index.Path || name == IndexName {
			file.Kind = Index
		} else if isConflictCopy(path.Base(name)) {
			file.Kind = ConflictCopy
		}
		// A note that only moves need not be parsed again.
		if same := parsed[file.source]; same != nil && file.Kind == Note {
			moved := same.unconnected()
			moved.Path, moved.Excluded = name, file.Excluded
			return moved
		}
		file.parse(nil)
		return file
	})...)
	for name := range written {
		for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
			listing.addDirectory(dir)
		}
	}
	folder := &Folder{fsys: f.fsys, dir: f.dir, options: f.options, listing: listing}
	folder.connect(files)
	return folder
}

// unconnected returns a copy of the file as it was parsed, before connect saw it.
func (f *File) unconnected() *File {
	clone := &File{
		Path: f.Path, Kind: f.Kind, Text: f.Text, Err: f.Err, Excluded: f.Excluded, Frontmatter: f.Frontmatter,
		Blocks: f.Blocks, Links: slices.Clone(f.Links), Images: f.Images, Comments: f.Comments, Secrets: f.Secrets,
		source: f.source, decoded: f.decoded, fences: f.fences,
	}
	if clone.Kind == Hub || f.suspected {
		clone.Kind = Note
	}
	for i := range clone.Links {
		link := &clone.Links[i]
		link.To, link.Missing, link.Inexact, link.Ambiguous = nil, false, false, false
	}
	return clone
}

// current returns the folder's own version of a file, which the caller may have kept from before a change.
func (f *Folder) current(file *File) *File { return cmp.Or(f.At(file.Path), file) }
