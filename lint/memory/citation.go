package memory

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/memory/internal/phrases"
)

// citable is a note under one of the names by which it can be cited.
type citable struct {
	note *File
	form LinkForm
}

func (f *Folder) indexCitables() *phrases.Set[citable] {
	set := phrases.NewSet[citable](len(f.all))
	for _, note := range f.all {
		if !note.isNote() {
			continue
		}
		set.Add(path.Base(note.Path), citable{note, Citation})
		if phrases.HasSeveralWords(note.Stem()) {
			set.Add(note.Stem(), citable{note, Citation})
		}
		if name := note.Name(); name != note.Stem() && phrases.HasSeveralWords(name) {
			set.Add(name, citable{note, TitleCitation})
		}
	}
	return set
}

// Citations returns the places where a file names another note without link
// syntax: in prose, a code span, or a frontmatter value other than name.
func (f *Folder) Citations(from *File) []Link {
	var found []Link
	for _, span := range citingSpans(from) {
		for match := range f.citables().Find(from.Text, span.Start, span.End) {
			if link, ok := f.cited(from, Span{match.Start, match.End}, match.Values); ok {
				found = append(found, link)
			}
		}
	}
	from.placeInBlocks(found)
	return found
}

// cited decides which of the notes that bear a name is meant, if any.
func (f *Folder) cited(from *File, span Span, bearers []citable) (Link, bool) {
	directory := directoryBefore(from.Text, span.Start)
	var best *citable
	for i, bearer := range bearers {
		if directory != "" && !f.leadsTo(from, directory+path.Base(bearer.note.Path), bearer.note) {
			continue
		}
		if bearer.note == from {
			return Link{}, false
		}
		if best == nil || bearer.form < best.form || bearer.form == best.form && closest([]*File{best.note, bearer.note}, from) == bearer.note {
			best = &bearers[i]
		}
	}
	if best == nil {
		return Link{}, false
	}
	return Link{Span: span, Form: best.form, Target: from.Slice(span), TargetSpan: span, To: best.note}, true
}

// leadsTo tells memory/deploy.md, which is the note, from docs/deploy.md, which is not.
func (f *Folder) leadsTo(from *File, target string, note *File) bool {
	if isURL(target) {
		return false
	}
	// In "first.md/second.md" the slash means "or".
	if isMarkdown(path.Dir(target)) {
		return true
	}
	beside, _ := f.locate(from, target)
	return nfc(beside) == nfc(note.Path) || nfc(path.Clean(target)) == nfc(note.Path) || f.byLongPath(target) == note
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
	var spans []Span
	fields := file.Frontmatter.Fields
	for i, field := range fields {
		end := file.Frontmatter.End
		if i+1 < len(fields) {
			end = fields[i+1].KeySpan.Start
		}
		if field.Key != "name" && field.KeySpan.End < end {
			spans = append(spans, Span{field.KeySpan.End, end})
		}
	}

	holes := slices.Clone(file.Comments)
	for _, link := range file.Links {
		holes = append(holes, link.Span)
	}
	slices.SortFunc(holes, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, block := range file.Blocks {
		if block.Kind == FencedCode {
			continue
		}
		rest := block.Span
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
