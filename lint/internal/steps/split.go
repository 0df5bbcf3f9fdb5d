package steps

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gosimple/unidecode"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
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
	writing.Summary
	path string
}

// Split starts a new note at each cut; the first part keeps the file. Each new note gets
// frontmatter, a link to the parent and one back, and an entry beside the parent's.
func (d *Draft) Split(note *memory.File, cuts []Cut) error {
	if err := changeset.Obstacle(note); err != nil {
		return err
	}
	cuts, end, err := settleCuts(note, cuts)
	if err != nil {
		return err
	}
	names := writing.NewNamer(d.Folder)
	noteType := d.typeForParts(note)
	parts := make([]part, len(cuts))
	for i, cut := range cuts {
		p := part{Span: memory.Span{Start: cut.Offset, End: end}}
		if i+1 < len(cuts) {
			p.End = cuts[i+1].Offset
		}
		p.Summary = writing.Summarize(note, p.Span)
		// Without its "Never do these:", an item would say the opposite.
		if leadIn, found := listLeadIn(note, p.Start); found {
			p.Summary = writing.Summary{Opening: strings.TrimRight(writing.TidyLead(writing.PlainText(note, leadIn.Span)), ":：") + ": " + p.Description()}
		}
		var name string
		if name, p.path, err = d.namePart(note, p, cut.Name, names); err != nil {
			return err
		}
		body := strings.Join(append(governing(note, p.Span), outline.TrimBlankLines(note.Unmasked(p.Span))), note.Newline()+note.Newline()) + note.Newline()
		d.Changes.Create(p.path, d.FrontmatterLike(note, name, cmp.Or(p.Description(), name), noteType, note.Newline())+body)
		parts[i], d.Created = p, append(d.Created, p.path)
		d.Derived(note.Path, p.path)
	}
	d.cutOut(note, memory.Span{Start: cuts[0].Offset, End: end})
	if err := d.Commit(); err != nil {
		return err
	}
	pieces := []string{note.Path}
	for _, p := range parts {
		pieces = append(pieces, p.path)
	}
	if err := cmp.Or(d.shareDefinitions(note, pieces), d.tie(note.Path, parts), d.dropIdleComments(pieces)); err != nil {
		return err
	}
	d.Say(fmt.Sprintf("Split %s off %s:", wording.Count(len(parts), "note"), note.Path))
	for _, p := range parts {
		d.Say(fmt.Sprintf("  %s, from line %d", p.path, note.Position(p.Start).Line))
	}
	if note.Description() != "" {
		d.Say("The description of " + note.Path + " is unchanged; see that it still fits.")
	}
	return d.Commit()
}

// typeForParts returns the parent's type, unless that would be a new error.
func (d *Draft) typeForParts(note *memory.File) string {
	if noteType := d.TypeOf(note); slices.Contains(d.Types, noteType) {
		return noteType
	}
	d.Say(note.Path + " has no valid type, so the new notes are of type project.")
	return "project"
}

// cutOut removes a span from a note.
func (d *Draft) cutOut(note *memory.File, span memory.Span) {
	kept := ""
	for _, comment := range wholeFileIgnores(note) {
		if span.Contains(comment.Start) {
			kept += note.Newline() + note.Newline() + note.Unmasked(comment)
		}
	}
	cut := memory.Span{Start: outline.EndOfText(note, span.Start), End: outline.EndOfText(note, span.End)}
	if tail := note.Text[cut.End:span.End]; span.End < len(note.Text) && strings.Count(tail, "\n") < 2 {
		kept += note.Newline()
	}
	d.Changes.Edit(note, changeset.Edit{Span: cut, Text: kept})
}

func (d *Draft) namePart(note *memory.File, p part, given string, names *writing.Namer) (name, file string, err error) {
	stem := strings.TrimSuffix(given, ".md")
	switch name = writing.SlugOf(stem); {
	case given == "":
		name = names.Name(partWords(note, p), writing.Keywords(p.Opening+" "+memory.WithoutTypePrefix(note.Stem()), 8))
		stem = d.StemLike(note, name)
	case name != strings.ReplaceAll(stem, "_", "-"):
		return "", "", fmt.Errorf("the name %q is not lower-case ASCII words with hyphens, so Claude Code would change it; try %q", given, writing.SlugOf(unidecode.Unidecode(stem)))
	case len(d.Folder.Find(stem)) > 0 || len(d.Folder.Find(name)) > 0:
		return "", "", fmt.Errorf("the name %s is taken by %s", stem, slices.Concat(d.Folder.Find(stem), d.Folder.Find(name))[0].Path)
	}
	names.Take(name)
	file = path.Join(path.Dir(note.Path), stem+".md")
	if file == note.Path {
		return "", "", fmt.Errorf("%s exists already", file)
	}
	return name, file, d.checkFree(file, note)
}

// partWords names a part by its lead. A short one, such as "Testing", needs the parent's subject to be understood.
func partWords(note *memory.File, p part) []string {
	const usual = 5
	lead, _, _ := strings.Cut(p.Lead, " (")
	own := writing.Keywords(lead, usual)
	if len(own) == 0 {
		own = writing.Keywords(p.Lead, usual)
	}
	if cue, rest := cues.Leading(lead); len(own) == 0 || cue.Has(cues.Support|cues.Why|cues.How|cues.Adds) && len(writing.Keywords(rest, 1)) == 0 {
		own = writing.Keywords(p.Opening, usual)
	}
	if len(own) > 2 {
		return own
	}
	subject := slices.DeleteFunc(writing.Keywords(memory.WithoutTypePrefix(note.Stem()), usual), func(word string) bool {
		return slices.Contains(own, word) || len(own) > 1 && cues.In(word, cues.Container)
	})
	return append(subject[:min(len(subject), 2)], own...)
}

// tie links the parts with their parent, takes along the links to their headings, and lists them.
func (d *Draft) tie(parentPath string, parts []part) error {
	parent := d.Folder.At(parentPath)

	children, entries := make([]*memory.File, len(parts)), make([]writing.Entry, len(parts))
	for i, p := range parts {
		children[i] = d.Folder.At(p.path)
		// A name in ASCII is no title for a note in another script.
		if first, _ := utf8.DecodeRuneInString(p.Opening); p.Lead == "" && first > unicode.MaxLatin1 {
			p.Lead = wording.Shorten(strings.TrimRight(p.Opening, ".。"), writing.UsualEntryLength/5)
		}
		if utf8.RuneCountInString(p.Lead) < writing.UsualEntryLength/2 {
			d.Titles[p.path] = p.Lead
		}
		entries[i] = d.EntryFor(children[i])
		if err := d.addLinks(children[i], parent); err != nil {
			return err
		}
	}
	if err := d.addLinks(parent, children...); err != nil {
		return err
	}
	d.followAnchors(parent, children)
	listed := d.ListBeside(d.Changes, parent, entries)
	if err := d.Commit(); err != nil || listed {
		return err
	}
	return d.List(d.Created[len(d.Created)-len(parts):]...)
}
