package memory

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/internal/parallel"
)

// With returns the folder as it would be if the files at the given paths had
// the given sources. Only the index can be added. Nothing is read again.
func (f *Folder) With(sources map[string]string) *Folder {
	known := maps.Clone(sources)
	maps.DeleteFunc(known, func(name, _ string) bool {
		return f.names.byPath[nfc(name)] == nil && name != f.Index.Path
	})
	return f.Changed(known, nil)
}

// Changed returns the folder as it would be if some files were written, new or not, and others removed.
// Nothing is read again, only the written files are parsed, and only the links that the change can affect are resolved.
func (f *Folder) Changed(written map[string]string, removed []string) *Folder {
	listing := &listing{
		others: f.listing.others, directories: maps.Clone(f.listing.directories), removed: map[string]bool{},
	}
	maps.Copy(listing.removed, f.listing.removed)
	replaced := map[*File]bool{}
	for _, name := range slices.AppendSeq(slices.Clone(removed), maps.Keys(written)) {
		i, found := f.positionOf(name)
		if found {
			replaced[f.all[i]] = true
		}
		_, stays := written[name]
		listing.removed[nfc(name)] = !stays
		for dir := path.Dir(name); stays && dir != "." && dir != "/"; dir = path.Dir(dir) {
			listing.addDirectory(dir)
		}
	}
	fresh := f.parseWritten(written, replaced)
	files := f.keptWith(replaced, fresh)
	folder := &Folder{fsys: f.fsys, dir: f.dir, options: f.options, listing: listing, firstCitables: f.firstCitables}
	// Reload everything if secrets or conflict copies are involved, since they can affect any other file. That is rare.
	hasSecrets := func(file *File) bool { return file.Secrets != nil }
	isSuspected := func(file *File) bool { return file.suspected }
	if slices.ContainsFunc(f.all, isSuspected) || slices.ContainsFunc(fresh, hasSecrets) {
		for i, file := range files {
			files[i] = file.unconnected()
		}
		folder.connect(files)
		return folder
	}
	maskRepeatedSecrets(files, fresh)
	folder.link(files, folder.carryOverFrom(f, files, fresh, replaced))
	folder.setAsideCopies(files)
	return folder
}

func (f *Folder) positionOf(path string) (int, bool) {
	return slices.BinarySearchFunc(f.all, path, func(file *File, path string) int {
		return strings.Compare(file.Path, path)
	})
}

// parseWritten returns the written files, sorted by path.
func (f *Folder) parseWritten(written map[string]string, replaced map[*File]bool) []*File {
	parsed := map[string]*File{}
	for file := range replaced {
		if file.isNote() && file.Err == nil {
			parsed[file.source] = file
		}
	}
	return parallel.Map(slices.Sorted(maps.Keys(written)), func(name string) *File {
		file := &File{Path: name, Excluded: f.options.Exclude != nil && f.options.Exclude(name), source: written[name]}
		if name == f.Index.Path || name == IndexName {
			file.Kind = Index
		} else if isConflictCopy(path.Base(name)) {
			file.Kind = ConflictCopy
		}
		// A note that only moves need not be parsed again.
		same := parsed[file.source]
		if same != nil && file.Kind == Note {
			moved := same.unconnected()
			moved.Path, moved.Excluded = name, file.Excluded
			return moved
		}
		file.parse(nil)
		return file
	})
}

// keptWith returns copies of the unchanged files, sorted together with the fresh ones. The
// copies' links still point into f.
func (f *Folder) keptWith(replaced map[*File]bool, fresh []*File) []*File {
	files := make([]*File, 0, len(f.all)+len(fresh))
	copies := make([]File, len(f.all))
	for i, file := range f.all {
		for ; len(fresh) > 0 && fresh[0].Path <= file.Path; fresh = fresh[1:] {
			files = append(files, fresh[0])
		}
		if !replaced[file] {
			files = append(files, file.copyTo(&copies[i]))
		}
	}
	return append(files, fresh...)
}

// copyTo copies a file and its links into clone, and marks the copy as unlisted.
func (f *File) copyTo(clone *File) *File {
	*clone = File{
		Path: f.Path, Kind: f.Kind, Text: f.Text, Err: f.Err, Excluded: f.Excluded, Frontmatter: f.Frontmatter,
		Blocks: f.Blocks, Links: slices.Clone(f.Links), Images: f.Images, Definitions: f.Definitions,
		Comments: f.Comments, Secrets: f.Secrets, Entries: slices.Clone(f.Entries),
		position: f.position, dir: f.dir, keys: f.keys, linkKeys: f.linkKeys, retired: f.retired, source: f.source,
		decoded: f.decoded, fences: f.fences,
	}
	if clone.Kind == Hub || f.suspected {
		clone.Kind = Note
	}
	return clone
}

// unconnected returns a copy of the file as it was parsed, before connect saw it.
func (f *File) unconnected() *File {
	clone := f.copyTo(new(File))
	clone.dir, clone.Entries = "", nil
	for i := range clone.Links {
		clone.Links[i].To = nil
	}
	return clone
}

// current returns the folder's own version of a file, which the caller may have kept from before a change.
func (f *Folder) current(file *File) *File { return cmp.Or(f.At(file.Path), file) }
