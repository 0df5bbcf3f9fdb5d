package memory

import (
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// names finds files by every name that a link may use. Keys are in NFC.
type names struct {
	byPath map[string]*File
	byStem map[string][]*File
	byName map[string][]*File
	// folded is only needed once a link fails to match exactly.
	folded func() map[string][]*File
}

func indexNames(files []*File) names {
	n := names{
		byPath: make(map[string]*File, len(files)),
		byStem: make(map[string][]*File, len(files)),
		byName: make(map[string][]*File, len(files)),
	}
	var targets []*File
	for _, file := range files {
		if file.Kind == ConflictCopy {
			continue
		}
		targets = append(targets, file)
		n.byPath[nfc(file.Path)] = file
		stem := nfc(file.Stem())
		n.byStem[stem] = append(n.byStem[stem], file)
		if name := nfc(file.Name()); name != "" {
			n.byName[name] = append(n.byName[name], file)
		}
	}
	n.folded = sync.OnceValue(func() map[string][]*File {
		folded := make(map[string][]*File, len(targets))
		for _, file := range targets {
			stem, name := foldWithoutType(file.Stem()), foldWithoutType(file.Name())
			folded[stem] = append(folded[stem], file)
			if name != "" && name != stem {
				folded[name] = append(folded[name], file)
			}
		}
		return folded
	})
	return n
}

// inexact returns the one file whose stem or name folds to the same as
// target's, among those that accept takes.
func (n names) inexact(target string, accept func(*File) bool) *File {
	var withType, withoutType []*File
	for _, file := range n.folded()[foldWithoutType(target)] {
		if !accept(file) {
			continue
		}
		withoutType = append(withoutType, file)
		if fold(target) == fold(file.Stem()) || fold(target) == fold(file.Name()) {
			withType = append(withType, file)
		}
	}
	for _, found := range [][]*File{withType, withoutType} {
		if len(found) == 1 {
			return found[0]
		}
	}
	return nil
}

// closest picks among namesakes: the one beside from, else the first.
func closest(namesakes []*File, from *File) *File {
	if len(namesakes) == 0 {
		return nil
	}
	for _, file := range namesakes[1:] {
		if path.Dir(file.Path) == path.Dir(from.Path) && path.Dir(namesakes[0].Path) != path.Dir(from.Path) {
			return file
		}
	}
	return namesakes[0]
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

func foldWithoutType(name string) string {
	_, rest := cutTypePrefix(fold(name))
	return rest
}
