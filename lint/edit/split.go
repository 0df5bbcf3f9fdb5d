package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gosimple/unidecode"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Cut is where a new note starts.
type Cut struct {
	// Offset is in the note's Text.
	Offset int
	// Name is the stem of the new note's file; by default it is made from the note's own words.
	Name string
}

// part is a stretch of a note that becomes a note of its own.
type part struct {
	memory.Span
	summary
	path string
}

// Split starts a new note at each cut; the first part keeps the file. Each new note gets
// frontmatter, a link to the parent and one back, and an entry beside the parent's.
func (e *Editor) Split(note *memory.File, cuts []Cut) (*Reshaping, error) {
	if err := Obstacle(note); err != nil {
		return nil, err
	}
	cuts, end, err := settleCuts(note, cuts)
	if err != nil {
		return nil, err
	}
	d, names := e.begin(), newNamer(e.folder)
	noteType := d.typeForParts(note)
	parts := make([]part, len(cuts))
	for i, cut := range cuts {
		p := part{Span: memory.Span{Start: cut.Offset, End: end}}
		if i+1 < len(cuts) {
			p.End = cuts[i+1].Offset
		}
		p.summary = summarize(note, p.Span)
		var name string
		if name, p.path, err = e.namePart(note, p, cut.Name, names); err != nil {
			return nil, err
		}
		body := trimBlankLines(note.Unmasked(p.Span)) + definitionsFor(note, []memory.Span{p.Span}) + note.Newline()
		d.changes.Create(p.path, e.frontmatterLike(note, name, cmp.Or(p.description(), name), noteType, note.Newline())+body)
		parts[i], d.created = p, append(d.created, p.path)
	}
	d.cutOut(note, memory.Span{Start: cuts[0].Offset, End: end})
	if err := d.step(); err != nil {
		return nil, err
	}
	if err := d.tie(note.Path, parts); err != nil {
		return nil, err
	}
	d.say(fmt.Sprintf("Split %s off %s:", wording.Count(len(parts), "note"), note.Path))
	for _, p := range parts {
		d.say(fmt.Sprintf("  %s, from line %d", p.path, note.Position(p.Start).Line))
	}
	if note.Description() != "" {
		d.say("The description of " + note.Path + " is unchanged; see that it still fits.")
	}
	return d.finish()
}

// typeForParts returns the parent's type, unless that would be a new error.
func (d *draft) typeForParts(note *memory.File) string {
	if noteType := d.typeOf(note); slices.Contains(d.Types, noteType) {
		return noteType
	}
	d.say(note.Path + " has no valid type, so the new notes are of type project.")
	return "project"
}

// cutOut removes a span from a note, and leaves the link definitions that the rest needs.
func (d *draft) cutOut(note *memory.File, span memory.Span) {
	kept := definitionsFor(note, []memory.Span{{End: span.Start}, {Start: span.End, End: len(note.Text)}})
	cut := memory.Span{Start: endOfText(note, span.Start), End: endOfText(note, span.End)}
	if tail := note.Text[cut.End:span.End]; span.End < len(note.Text) && strings.Count(tail, "\n") < 2 {
		kept += note.Newline()
	}
	d.changes.Edit(note, Edit{cut, kept})
}

func (e *Editor) namePart(note *memory.File, p part, given string, names *namer) (name, file string, err error) {
	stem := strings.TrimSuffix(given, ".md")
	switch name = slugOf(stem); {
	case given == "":
		name = names.name(partWords(note, p), keywords(p.opening+" "+memory.WithoutTypePrefix(note.Stem()), 8))
		stem = e.stemLike(note, name)
	case name != strings.ReplaceAll(stem, "_", "-"):
		return "", "", fmt.Errorf("the name %q is not lower-case ASCII words with hyphens, so Claude Code would change it; try %q", given, slugOf(unidecode.Unidecode(stem)))
	case len(e.folder.Find(stem)) > 0 || len(e.folder.Find(name)) > 0:
		return "", "", fmt.Errorf("the name %s is taken by %s", stem, slices.Concat(e.folder.Find(stem), e.folder.Find(name))[0].Path)
	}
	names.taken[name] = true
	file = path.Join(path.Dir(note.Path), stem+".md")
	if file == note.Path || e.folder.At(file) != nil {
		return "", "", fmt.Errorf("%s exists already", file)
	}
	return name, file, e.checkFree(file, note)
}

// partWords names a part by its lead. A short one, such as "Testing", needs the parent's subject to be understood.
func partWords(note *memory.File, p part) []string {
	const usual = 5
	lead, _, _ := strings.Cut(p.lead, " (")
	own := keywords(lead, usual)
	if len(own) == 0 {
		own = keywords(p.lead, usual)
	}
	if cue, rest := cues.Leading(lead); len(own) == 0 || cue.Has(cues.Support|cues.Why|cues.How|cues.Adds) && len(keywords(rest, 1)) == 0 {
		own = keywords(p.opening, usual)
	}
	if len(own) > 2 {
		return own
	}
	subject := slices.DeleteFunc(keywords(memory.WithoutTypePrefix(note.Stem()), usual), func(word string) bool {
		return slices.Contains(own, word) || len(own) > 1 && cues.In(word, cues.Container)
	})
	return append(subject[:min(len(subject), 2)], own...)
}

// stemLike names a file as model's is named: with its type in front, and its separator.
func (e *Editor) stemLike(model *memory.File, name string) string {
	subject := memory.WithoutTypePrefix(model.Stem())
	separator := e.habits().separator
	if i := strings.IndexAny(subject, "-_"); i >= 0 {
		separator = subject[i : i+1]
	}
	prefix := ""
	if e.folder.TypeFromName(model) != "" {
		prefix = strings.TrimSuffix(model.Stem(), subject)
	}
	return prefix + strings.ReplaceAll(name, "-", separator)
}

// tie links the parts with their parent, takes along the links to their headings, and lists them.
func (d *draft) tie(parentPath string, parts []part) error {
	parent := d.folder.At(parentPath)
	d.leads = map[string]string{}
	children, entries := make([]*memory.File, len(parts)), make([]entry, len(parts))
	for i, p := range parts {
		if children[i] = d.folder.At(p.path); children[i] == nil || parent == nil {
			return fmt.Errorf("%s would be taken for a conflict copy; choose another name", p.path)
		}
		// A name in ASCII is no title for a note in another script.
		if first, _ := utf8.DecodeRuneInString(p.opening); p.lead == "" && first > unicode.MaxLatin1 {
			p.lead = wording.Shorten(strings.TrimRight(p.opening, ".。"), usualEntryLength/5)
		}
		if utf8.RuneCountInString(p.lead) < usualEntryLength/2 {
			d.leads[p.path] = p.lead
		}
		entries[i] = d.entryFor(children[i])
		if err := d.addLinks(children[i], parent); err != nil {
			return err
		}
	}
	if err := d.addLinks(parent, children...); err != nil {
		return err
	}
	d.followAnchors(parent, children)
	listed := d.listBeside(parent, entries)
	if err := d.step(); err != nil || listed {
		return err
	}
	return d.list(d.created...)
}

// followAnchors points a link such as [[kiln#cooling]] at the note that has that heading now.
func (d *draft) followAnchors(parent *memory.File, children []*memory.File) {
	anchorOf := func(text string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(text), words.IsSeparator), "")
	}
	holders := map[string]*memory.File{}
	for _, note := range append(slices.Clone(children), parent) {
		for _, block := range note.Blocks {
			if block.Kind == memory.Heading {
				holders[anchorOf(note.Slice(block.Span))] = note
			}
		}
	}
	r := newRepointing(d.folder)
	for _, file := range d.folder.Notes {
		for _, link := range file.Links {
			if link.To != parent || !link.Contains(link.TargetSpan.Start) || isEntry(file, link) || Obstacle(file) != nil {
				continue
			}
			anchor, _, _ := strings.Cut(file.Text[link.TargetSpan.End:link.End], "|")
			if holder := holders[anchorOf(anchor)]; strings.HasPrefix(anchor, "#") && holder != nil && holder != parent {
				r.point(file, link, file, holder)
			}
		}
	}
	if r.err == nil {
		r.addTo(d.changes)
	}
}

// listBeside adds entries below the list item or row that lists a note, and reports whether there is one.
func (d *draft) listBeside(note *memory.File, entries []entry) bool {
	for _, file := range append([]*memory.File{d.folder.Index}, d.folder.Notes...) {
		if file.Kind == memory.Note || file == note {
			continue
		}
		for _, link := range file.Entries {
			if link.To != note {
				continue
			}
			style, isLine := styleOfEntry(file, link)
			if !isLine {
				continue
			}
			s := &section{layout: &layout{file: file, newline: file.Newline(), style: style, added: map[string]int{}}}
			s.follow(file.BlockAt(link.Start))
			for _, e := range entries {
				d.changes.Edit(file, s.add(style.write(d.folder, file, e, usualEntryLength))...)
			}
			return true
		}
	}
	return false
}
