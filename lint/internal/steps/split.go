package steps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// Cut is where a new note starts.
type Cut struct {
	// Offset is in the note's Text.
	Offset int
	// Name is the stem of the new note's file. If empty, it is generated from the part's text.
	Name string
	// Description is the new note's description. If empty, it is generated from the part's text.
	Description string
}

// part is a stretch of a note that becomes a note of its own.
type part struct {
	memory.Span
	writing.Summary
	path string
}

// Split starts a new note at each cut; the first part keeps the file. Each new note gets
// frontmatter, a link to the parent and one back, and an entry beside the parent's.
func (builder *Builder) Split(note *memory.File, cuts []Cut) error {
	if err := changeset.Obstacle(note); err != nil {
		return err
	}
	cuts, end, err := settleCuts(note, cuts)
	if err != nil {
		return err
	}
	names := writing.NewNamer(builder.Folder)
	noteType := builder.typeForParts(note)
	parts := make([]part, len(cuts))
	for i, cut := range cuts {
		p := partAt(note, cuts, i, end)
		var name string
		name, p.path, err = builder.namePart(note, p, cut.Name, names)
		if err != nil {
			return err
		}
		description := cmp.Or(cut.Description, p.Description(), name)
		body := strings.Join(append(governing(note, p.Span), outline.TrimBlankLines(note.Unmasked(p.Span))),
			note.Newline()+note.Newline()) + note.Newline()
		builder.Pending.Create(p.path, builder.FrontmatterLike(note, name, description, noteType, note.Newline())+body)
		if cut.Name == "" {
			builder.Rewordings = append(builder.Rewordings, plan.Move{Note: p.path, To: "NAME"})
		}
		if cut.Description == "" {
			builder.Rewordings = append(builder.Rewordings, plan.Set{Note: p.path, Description: description})
		} else if cut.Name != "" && builder.Conventions().IsLatin {
			// If the user gave a name, use it for the title. The part's heading may make no sense on its own.
			p.Summary = writing.Summary{}
		}
		parts[i] = p
		builder.Created = append(builder.Created, p.path)
		builder.Derived(note.Path, p.path)
	}
	builder.cutOut(note, memory.Span{Start: cuts[0].Offset, End: end})
	if err := builder.Commit(); err != nil {
		return err
	}
	pieces := []string{note.Path}
	for _, p := range parts {
		pieces = append(pieces, p.path)
	}
	err = builder.shareDefinitions(note, pieces)
	if err != nil {
		return err
	}
	err = builder.tie(note.Path, parts)
	if err != nil {
		return err
	}
	err = builder.dropIdleComments(pieces)
	if err != nil {
		return err
	}
	builder.Say(fmt.Sprintf("Split %s off %s:", wording.Count(len(parts), "note"), note.Path))
	for _, p := range parts {
		builder.Say(fmt.Sprintf("  %s, from line %d", p.path, note.Position(p.Start).Line))
	}
	return nil
}

// partAt returns the part between cut i and the next cut, with its summary.
func partAt(note *memory.File, cuts []Cut, i, end int) part {
	p := part{Span: memory.Span{Start: cuts[i].Offset, End: end}}
	if i+1 < len(cuts) {
		p.End = cuts[i+1].Offset
	}
	p.Summary = writing.Summarize(note, p.Span)
	// Include the list's lead-in. Without "Never do these:", an item would say the opposite.
	leadIn, found := listLeadIn(note, p.Start)
	if found {
		p.Summary = writing.Summary{
			Opening: writing.TidyLead(writing.PlainText(note, leadIn.Span)) + ": " + p.Description(),
		}
	}
	return p
}

// typeForParts returns the type for the new notes: the parent's, if that is valid.
func (builder *Builder) typeForParts(note *memory.File) string {
	noteType := builder.TypeOf(note)
	if slices.Contains(builder.Types, noteType) {
		return noteType
	}
	builder.Say(note.Path + " has no valid type, so the new notes are of type project.")
	return "project"
}

// cutOut removes a span from a note.
func (builder *Builder) cutOut(note *memory.File, span memory.Span) {
	kept := ""
	for _, comment := range wholeFileIgnores(note) {
		if span.Contains(comment.Start) {
			kept += note.Newline() + note.Newline() + note.Unmasked(comment)
		}
	}
	cut := memory.Span{Start: outline.EndOfText(note, span.Start), End: outline.EndOfText(note, span.End)}
	tail := note.Text[cut.End:span.End]
	if span.End < len(note.Text) && strings.Count(tail, "\n") < 2 {
		kept += note.Newline()
	}
	builder.Pending.Edit(note, changeset.Edit{Span: cut, Text: kept})
}

// tie links the new notes and their parent to each other, redirects links to moved headings, and adds index entries.
func (builder *Builder) tie(parentPath string, parts []part) error {
	parent := builder.Folder.At(parentPath)

	children := make([]*memory.File, len(parts))
	entries := make([]writing.EntryText, len(parts))
	for i, p := range parts {
		children[i] = builder.Folder.At(p.path)
		// Do not use an ASCII file name as the title of a note written in another script.
		first, _ := utf8.DecodeRuneInString(p.Opening)
		if p.Lead == "" && first > unicode.MaxLatin1 {
			p.Lead = wording.Shorten(strings.TrimRight(p.Opening, ".。"), writing.UsualEntryLength/5)
		}
		if utf8.RuneCountInString(p.Lead) < writing.UsualEntryLength/2 {
			builder.Worded[p.path] = writing.EntryText{Title: p.Lead}
		}
		entries[i] = builder.EntryFor(children[i])
		if err := builder.addLinks(children[i], parent); err != nil {
			return err
		}
	}
	if err := builder.addLinks(parent, children...); err != nil {
		return err
	}
	builder.followAnchors(parent, children)
	listed := builder.ListBeside(builder.Pending, parent, entries,
		append([]*memory.File{builder.Folder.Index}, builder.Folder.Notes...)...)
	err := builder.Commit()
	if err != nil || listed {
		return err
	}
	return builder.List(builder.Created[len(builder.Created)-len(parts):]...)
}
