package review

import (
	"path"
	"regexp"
	"strings"

	"mnemolint/lint/memory"
)

// pairRenames returns the changes for some removed and added files. It takes a removed note and an added one
// for a rename if their bodies are the same, or their file names are, or their bodies are nearly the same.
func pairRenames(removed, added []*memory.File) []Change {
	const mostComparedPairs = 10_000
	p := &pairing{oldOf: map[*memory.File]*memory.File{}, isTaken: map[*memory.File]bool{}}
	p.byKey(removed, added, bodyOf)
	p.byKey(removed, added, fileNameOf)
	p.byKey(removed, added, fileNameBeforeRetiring)
	if (len(removed)-len(p.oldOf))*(len(added)-len(p.oldOf)) <= mostComparedPairs {
		p.byWords(removed, added)
	}
	var changes []Change
	for _, file := range added {
		old := p.oldOf[file]
		if old == nil {
			changes = append(changes, Change{Path: file.Path, Kind: Added})
		} else {
			changes = append(changes, Change{Path: file.Path, Kind: Renamed, From: old.Path})
		}
	}
	for _, file := range removed {
		if !p.isTaken[file] {
			changes = append(changes, Change{Path: file.Path, Kind: Removed})
		}
	}
	return changes
}

// pairing holds the renames found so far. isTaken marks the removed files that already have a partner.
type pairing struct {
	oldOf   map[*memory.File]*memory.File
	isTaken map[*memory.File]bool
}

func (p *pairing) isOpen(added *memory.File) bool {
	return p.oldOf[added] == nil && added.Kind != memory.Index
}

// byKey pairs files that have the same key. An empty key matches nothing.
func (p *pairing) byKey(removed, added []*memory.File, keyOf func(*memory.File) string) {
	candidates := map[string][]*memory.File{}
	for _, old := range removed {
		if !p.isTaken[old] {
			candidates[keyOf(old)] = append(candidates[keyOf(old)], old)
		}
	}
	delete(candidates, "")
	for _, file := range added {
		key := keyOf(file)
		if p.isOpen(file) && len(candidates[key]) > 0 {
			old := candidates[key][0]
			p.oldOf[file], p.isTaken[old] = old, true
			candidates[key] = candidates[key][1:]
		}
	}
}

func (p *pairing) byWords(removed, added []*memory.File) {
	const leastShare = 0.8
	for _, file := range added {
		for _, old := range removed {
			if p.isOpen(file) && !p.isTaken[old] && sharedShare(bodyOf(old), bodyOf(file)) > leastShare {
				p.oldOf[file], p.isTaken[old] = old, true
			}
		}
	}
}

func bodyOf(file *memory.File) string { return strings.TrimSpace(file.Text[file.Frontmatter.End:]) }

func fileNameOf(file *memory.File) string { return path.Base(file.Path) }

// numberSuffix is what retire adds to a name that is taken in the archive.
var numberSuffix = regexp.MustCompile(`-\d+$`)

func fileNameBeforeRetiring(file *memory.File) string {
	if file.Retired() {
		return numberSuffix.ReplaceAllString(file.Stem(), "")
	}
	return file.Stem()
}

// sharedShare returns how much of the longer of two texts is words that the other has too, from 0 to 1.
func sharedShare(old, now string) float64 {
	counts := map[string]int{}
	shared := 0
	for _, word := range wordsOf(old) {
		counts[word]++
	}
	for _, word := range wordsOf(now) {
		if counts[word] > 0 {
			counts[word]--
			shared += len(word)
		}
	}
	return float64(shared) / float64(max(1, len(old), len(now)))
}
