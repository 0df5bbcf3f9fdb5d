package memory

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/memory/internal/phrases"
)

// citable holds the stems and names that match one phrase. The notes that had them may have been removed since.
type citable struct{ stems, names []string }

func addCitables(set *phrases.Set[citable], notes []*File) *phrases.Set[citable] {
	with := func(keys []string, key string) []string {
		if slices.Contains(keys, key) {
			return keys
		}
		return append(slices.Clip(keys), key)
	}
	for _, note := range notes {
		if note.Kind == Index {
			continue
		}
		byFile := func(c *citable) { c.stems = with(c.stems, note.keys.stem) }
		set.Add(path.Base(note.Path), byFile)
		if phrases.HasSeveralWords(note.keys.stem) {
			set.Add(note.keys.stem, byFile)
		}
		name := note.keys.name
		if name != note.keys.stem && phrases.HasSeveralWords(name) {
			set.Add(name, func(c *citable) { c.names = with(c.names, name) })
		}
	}
	return set
}

// bearers returns the notes that have one of some stems or names.
func bearers(table map[string]namesakes, keys []string) namesakes {
	if len(keys) == 1 {
		return table[keys[0]]
	}
	var all namesakes
	for _, key := range keys {
		all = append(all, table[key]...)
	}
	slices.SortFunc(all, byStanding)
	return all
}

func (f *Folder) isBorne(c citable) bool {
	return len(bearers(f.names.byStem, c.stems)) > 0 || len(bearers(f.names.byName, c.names)) > 0
}

// Citations returns the places where a file names another note without link
// syntax: in prose, a code span, or a frontmatter value other than name.
func (f *Folder) Citations(from *File) []Link {
	from = f.current(from)
	var found []Link
	for _, span := range citingSpans(from) {
		for match := range f.citables().Find(from.Text, span.Start, span.End, f.isBorne) {
			link, ok := f.cited(from, Span{match.Start, match.End}, match.Value)
			if ok {
				found = append(found, link)
			}
		}
	}
	from.placeInBlocks(found)
	return found
}

// cited returns the note that a phrase refers to, choosing among notes with the same name. It
// reports false if there is none.
func (f *Folder) cited(from *File, span Span, phrase citable) (Link, bool) {
	byTitle := bearers(f.names.byName, phrase.names)
	link := Link{Span: span, Form: Citation, Target: from.Slice(span), TargetSpan: span}
	found := bearers(f.names.byStem, phrase.stems).nearest(from)
	if len(found) == 0 {
		link.Form = TitleCitation
		found = byTitle.nearest(from)
	}
	link.To = found[0]
	// In "first.md/second.md" the slash means "or".
	directory := directoryBefore(from.Text, span.Start)
	if directory != "" && !isMarkdown(path.Dir(directory)) {
		link.To = f.atCitedPath(from, directory+path.Base(link.To.Path))
		link.TargetSpan.Start -= len(directory)
	} else if slices.Contains(byTitle.in(from.dir), from) {
		return link, false
	}
	return link, link.To != nil && link.To != from && link.To.Kind != Index
}

// CanCite reports whether a stem or a name, without link syntax, is long enough to be a citation.
func CanCite(name string) bool { return phrases.HasSeveralWords(name) }

// atCitedPath returns the note that a cited path means, or nil. memory/deploy.md is the note, and
// docs/deploy.md is not.
func (f *Folder) atCitedPath(from *File, target string) *File {
	if isURL(target) {
		return nil
	}
	beside, _ := f.locate(from, target)
	return cmp.Or(f.names.byPath[nfc(beside)], f.names.byPath[nfc(path.Clean(target))], f.byLongPath(target))
}

// directoryBefore returns the "docs/" of "docs/deploy.md", given the offset of "deploy.md".
func directoryBefore(text string, offset int) string {
	if offset == 0 || text[offset-1] != '/' && text[offset-1] != '\\' {
		return ""
	}
	const longestPath = 512
	before := text[max(0, offset-longestPath):offset]
	return strings.ReplaceAll(before[strings.LastIndexAny(before, " \t\n`'\"([<|,*@")+1:], `\`, "/")
}

// citingSpans returns the stretches of a file in which a name is a citation.
func citingSpans(file *File) []Span {
	holes := slices.Clone(file.Comments)
	for _, link := range file.Links {
		holes = append(holes, link.Span)
	}
	slices.SortFunc(holes, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	stretches := slices.Grow(file.linkingValues(), len(file.Blocks))
	for _, block := range file.Blocks {
		if block.Kind != FencedCode {
			stretches = append(stretches, block.Span)
		}
	}
	spans := make([]Span, 0, len(stretches)+len(holes))
	for _, block := range stretches {
		rest := block
		for ; len(holes) > 0 && holes[0].Start < block.End; holes = holes[1:] {
			if holes[0].Start > rest.Start {
				spans = append(spans, Span{rest.Start, holes[0].Start})
			}
			rest.Start = max(rest.Start, holes[0].End)
		}
		if rest.Start < rest.End {
			spans = append(spans, rest)
		}
	}
	return spans
}
