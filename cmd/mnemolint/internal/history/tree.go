package history

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// tree is a set of files and their directories that can be searched by path suffix.
type tree struct {
	entries map[string]*entry
	byName  map[string][]*entry
}

type entry struct {
	path  string
	isDir bool
	// commit is the log index of the latest commit that removed this path or anything beneath it.
	commit int
}

func newTree(files []string) *tree {
	t := &tree{entries: make(map[string]*entry, len(files)), byName: make(map[string][]*entry, len(files))}
	t.add(files, 0)
	return t
}

// add adds files and their parent directories. Existing entries are kept.
func (t *tree) add(files []string, commit int) {
	for _, file := range files {
		for name := file; name != "." && t.entries[name] == nil; name = path.Dir(name) {
			added := &entry{name, name != file, commit}
			base := norm.NFC.String(path.Base(name))
			t.entries[name] = added
			t.byName[base] = append(t.byName[base], added)
		}
	}
}

// query is a cleaned path to search for.
type query struct {
	path string
	// whole is set if the path is known to be relative to the repository's root, so that it must match in full.
	whole bool
}

func (t *tree) find(q query) []*entry {
	var found []*entry
	for _, candidate := range t.byName[path.Base(q.path)] {
		name := norm.NFC.String(candidate.path)
		if name == q.path || !q.whole && strings.HasSuffix(name, "/"+q.path) {
			found = append(found, candidate)
		}
	}
	return found
}
