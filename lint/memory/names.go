package memory

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/wording"

	"golang.org/x/text/unicode/norm"
)

// names finds files by every name that a link may use. Keys are in NFC.
type names struct {
	byPath         map[string]*File
	byStem, byName map[string]namesakes
	// loose is only needed once a link fails to match exactly.
	loose func() looseNames
}

// looseNames indexes files by folded stem and name, both whole and without a type prefix.
type looseNames struct{ whole, afterPrefix map[string]namesakes }

// namesakes are the files that share one name, sorted by byStanding so that they can be binary searched.
type namesakes []*File

// byStanding sorts live notes before retired ones, and then by directory.
func byStanding(a, b *File) int {
	if a.retired != b.retired {
		if a.retired {
			return 1
		}
		return -1
	}
	return cmp.Or(strings.Compare(a.dir, b.dir), strings.Compare(a.Path, b.Path))
}

// live leaves out the retired notes, unless there are no others.
func (n namesakes) live() namesakes {
	end := sort.Search(len(n), func(i int) bool { return n[i].retired })
	if end > 0 {
		return n[:end:end]
	}
	return n
}

// in returns the live notes that are in a directory.
func (n namesakes) in(dir string) namesakes {
	n = n.live()
	start := sort.Search(len(n), func(i int) bool { return n[i].dir >= dir })
	return n[start:sort.Search(len(n), func(i int) bool { return n[i].dir > dir })]
}

// nearest returns the best candidates as seen from a file: the live notes in its directory, or else all live notes.
func (n namesakes) nearest(from *File) namesakes {
	beside := n.in(from.dir)
	if len(beside) > 0 {
		return beside
	}
	return n.live()
}

func indexNames(targets []*File) names {
	n := names{
		byPath: make(map[string]*File, len(targets)),
		byStem: make(map[string]namesakes, len(targets)),
		byName: make(map[string]namesakes, len(targets)),
	}
	parallel.Each([]func(int){
		func(i int) { n.byPath[targets[i].keys.path] = targets[i] },
		func(i int) { addNamesake(n.byStem, targets[i].keys.stem, targets[i:]) },
		func(i int) { addNamesake(n.byName, targets[i].keys.name, targets[i:]) },
	}, func(index func(int)) {
		for i := range targets {
			index(i)
		}
	})
	n.loose = sync.OnceValue(func() looseNames {
		loose := looseNames{make(map[string]namesakes, len(targets)), map[string]namesakes{}}
		for i, file := range targets {
			for _, name := range slices.Compact([]string{file.keys.stem, file.keys.name}) {
				name = fold(name)
				addNamesake(loose.whole, name, targets[i:])
				prefix, rest := cutTypePrefix(name)
				if prefix != "" {
					addNamesake(loose.afterPrefix, rest, targets[i:])
				}
			}
		}
		return loose
	})
	return n
}

// addNamesake adds files[0] under a name. For the first file with that name it reuses the given
// slice, which saves an allocation.
func addNamesake(table map[string]namesakes, name string, files []*File) {
	known := table[name]
	switch {
	case name == "":
	case known == nil:
		table[name] = files[:1:1]
	case known[len(known)-1] != files[0]:
		table[name] = append(known, files[0])
	}
}

// inexact returns the files whose stem or name matches target when ignoring letter case,
// separators, and a type prefix on only one side.
func (n names) inexact(target string, narrow func(namesakes) namesakes) namesakes {
	target = fold(target)
	if found := narrow(n.loose().whole[target]); len(found) > 0 {
		return found
	}
	prefix, rest := cutTypePrefix(target)
	if prefix == "" {
		return narrow(n.loose().afterPrefix[target])
	}
	found := narrow(n.loose().whole[rest])
	hasOtherPrefix := func(name string) bool {
		own, _ := cutTypePrefix(fold(name))
		return own != "" && own != prefix
	}
	if len(found) > 0 && slices.ContainsFunc([]string{found[0].Stem(), found[0].Name()}, hasOtherPrefix) {
		return nil
	}
	return found
}

// inDirectory returns a filter for the files in any of some directories, ignoring letter case and separators.
func (f *Folder) inDirectory(dirs ...string) func(namesakes) namesakes {
	return func(all namesakes) namesakes {
		for _, dir := range dirs {
			found := all.in(cmp.Or(f.listing.directories[nfc(dir)], f.listing.directories[fold(dir)]))
			if len(found) > 0 {
				return found
			}
		}
		return nil
	}
}

// Find returns the notes that a name means: the one at that path, else those
// with that file name or stem, else those whose frontmatter has that name.
// A retired note is returned only if no live one bears the name.
func (f *Folder) Find(name string) []*File {
	file := cmp.Or(f.At(name), f.At(trimMarkdownExtension(name)+".md"))
	if file != nil {
		return []*File{file}
	}
	name = nfc(name)
	found := f.names.byStem[trimMarkdownExtension(name)]
	if found != nil {
		return found.live()
	}
	return f.names.byName[name].live()
}

// At returns the note or index at a path in the folder, or nil. Of two paths that differ only in
// normal form, the exact one wins.
func (f *Folder) At(path string) *File {
	file := f.names.byPath[nfc(path)]
	if file != nil && file.Path != path {
		i, exact := f.positionOf(path)
		if exact {
			return f.all[i]
		}
	}
	return file
}

// Namesakes returns the notes, in any directory, whose file has the name that a link gives.
func (f *Folder) Namesakes(link Link) []*File {
	return f.names.byStem[nfc(trimMarkdownExtension(path.Base(strings.ReplaceAll(link.Target, `\`, "/"))))].live()
}

func nfc(text string) string { return norm.NFC.String(text) }

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == ' ' || r == '\u00a0' {
			return '-'
		}
		return r
	}, strings.ToLower(nfc(name)))
}

// locateIn sets the fields that are derived from the file's path and name.
func (f *File) locateIn() {
	f.dir = path.Dir(f.Path)
	f.retired = false
	f.keys.path, f.keys.stem, f.keys.name = nfc(f.Path), nfc(f.Stem()), nfc(f.Name())
	for part := range strings.SplitSeq(f.dir, "/") {
		f.retired = f.retired || strings.EqualFold(part, "archive") || strings.EqualFold(part, "archived")
	}
}

// Note returns the one note with a given path, stem or name. It returns an error if there is none, or several.
func (f *Folder) Note(name string) (*File, error) {
	found := f.Find(strings.TrimPrefix(name, "./"))
	switch {
	case len(found) == 0:
		var stems []string
		for _, note := range f.Notes {
			stems = append(stems, note.Stem())
		}
		return nil, wording.Unknown("note", trimMarkdownExtension(path.Base(name)), stems)
	case len(found) > 1:
		return nil, fmt.Errorf("%q fits %s, among them %s and %s; give the path", name,
			wording.Count(len(found), "note"), found[0].Path, found[1].Path)
	case found[0].Kind == Index:
		return nil, fmt.Errorf("%s is the index, not a note", found[0].Path)
	case found[0].Excluded:
		return nil, fmt.Errorf("%s is excluded by the config", found[0].Path)
	default:
		return found[0], nil
	}
}
