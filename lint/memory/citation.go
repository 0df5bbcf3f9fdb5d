package memory

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/memory/internal/phrases"
)

// citable holds the notes that one phrase cites: by their file name or stem, and by their name.
type citable struct{ byFile, byTitle namesakes }

func indexCitables(targets []*File) *phrases.Set[citable] {
	set := phrases.NewSet[citable](len(targets))
	for _, note := range targets {
		if note.Kind == Index {
			continue
		}
		byFile := func(c *citable) { c.byFile = append(c.byFile, note) }
		set.Add(path.Base(note.Path), byFile)
		if phrases.HasSeveralWords(note.Stem()) {
			set.Add(note.Stem(), byFile)
		}
		if name := note.Name(); name != note.Stem() && phrases.HasSeveralWords(name) {
			set.Add(name, func(c *citable) { c.byTitle = append(c.byTitle, note) })
		}
	}
	return set
}

// Citations returns the places where a file names another note without link
// syntax: in prose, a code span, or a frontmatter value other than name.
func (f *Folder) Citations(from *File) []Link {
	from = f.current(from)
	var found []Link
	for _, span := range citingSpans(from) {
		for match := range f.citables().Find(from.Text, span.Start, span.End) {
			if link, ok := f.cited(from, Span{match.Start, match.End}, match.Value); ok {
				found = append(found, link)
			}
		}
	}
	from.placeInBlocks(found)
	return found
}

// cited decides which of the notes that bear a name is meant, if any.
func (f *Folder) cited(from *File, span Span, bearers *citable) (Link, bool) {
	link := Link{Span: span, Form: Citation, Target: from.Slice(span), TargetSpan: span}
	found := bearers.byFile.nearest(from)
	if len(found) == 0 {
		link.Form, found = TitleCitation, bearers.byTitle.nearest(from)
	}
	link.To = found[0]
	// In "first.md/second.md" the slash means "or".
	if directory := directoryBefore(from.Text, span.Start); directory != "" && !isMarkdown(path.Dir(directory)) {
		link.To = f.atCitedPath(from, directory+path.Base(link.To.Path))
		link.TargetSpan.Start -= len(directory)
	} else if slices.Contains(bearers.byTitle.in(from.dir), from) {
		return link, false
	}
	return link, link.To != nil && link.To != from
}

// CanCite reports whether a stem or a name, without link syntax, is long enough to be a citation.
func CanCite(name string) bool { return phrases.HasSeveralWords(name) }

// atCitedPath tells memory/deploy.md, which is the note, from docs/deploy.md, which is not.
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
