package steps

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// Merge appends a note's text to another, points its links there, and removes it and its entry.
func (builder *Builder) Merge(note, into *memory.File) error {
	switch {
	case note == into:
		return errors.New("a note cannot be merged into itself")
	case !writing.HasSoundFrontmatter(note):
		return fmt.Errorf("the frontmatter of %s is broken; fix it first", note.Path)
	}
	if err := cmp.Or(changeset.CheckAppendable(note), changeset.CheckAppendable(into)); err != nil {
		return err
	}
	m := &merging{
		Builder:    builder,
		from:       note.Path,
		to:         into.Path,
		wasListed:  note.Listed || into.Listed,
		keepsEntry: !into.Listed || listedOnlyBy(builder.Folder, into, note),
	}
	builder.Copied(m.from, m.to)
	// Each stage sees the two notes as the previous stage left them.
	for _, stage := range []func(note, into *memory.File) error{
		m.keepLabelsApart, m.unlinkEachOther, m.dropRepeatedText, m.keepHeadingsApart, m.repoint, m.join,
	} {
		if err := stage(builder.Folder.At(m.from), builder.Folder.At(m.to)); err != nil {
			return err
		}
		if err := builder.Commit(); err != nil {
			return err
		}
	}
	newPaths := map[string]string{m.from: m.to}
	builder.NotesMoved(newPaths)
	if note.Type() != into.Type() && note.Type() != "" {
		builder.Say(fmt.Sprintf("%s was of type %s; check that the type of %s still fits.", m.from, note.Type(), m.to))
	}
	err := builder.dropRepeatedLinks(map[string]bool{m.to: true}, m.referrers, m.to)
	if err != nil {
		return err
	}
	var wereListed []string
	if m.wasListed {
		wereListed = []string{m.to}
	}
	err = builder.makeUpForMentions(m.referrers, newPaths, wereListed)
	if err != nil {
		return err
	}
	return builder.tendHubs(listingsOf(m.taken)...)
}

// merging is the state of one merge.
type merging struct {
	*Builder
	from, to string
	// keepsEntry is set if the target note has no entry, so that the merged note's entry is reused.
	wasListed, keepsEntry bool
	// heading is put above the appended text, if that text needs a heading and has none.
	heading    string
	entryWords []string
	referrers  []referrer
	taken      []takenEntry
}

func listedOnlyBy(folder *memory.Folder, note, hub *memory.File) bool {
	return !slices.ContainsFunc(folder.Files, func(file *memory.File) bool {
		return file != hub && file.Kind != memory.Note &&
			slices.ContainsFunc(file.Entries, func(entry memory.Link) bool { return entry.To == note })
	})
}

// unlinkEachOther removes the links between the two notes, which would become links to itself. A link to a heading is
// kept, and repoint makes it local.
func (m *merging) unlinkEachOther(note, into *memory.File) error {
	for _, file := range []*memory.File{note, into} {
		var selfLinks []memory.Link
		for _, link := range file.Links {
			anchor, hasAnchor := outline.AnchorOf(file, link)
			switch {
			case link.To != note && (link.To != into || file == into):
			case hasAnchor && file == into &&
				slices.Contains(outline.Anchors(note), outline.AnchorKey(file.Slice(anchor))):
			case hasAnchor && file == note &&
				slices.Contains(outline.Anchors(link.To), outline.AnchorKey(file.Slice(anchor))):
			default:
				selfLinks = append(selfLinks, link)
			}
		}
		m.dropLinks(file, selfLinks)
		m.removeDefinitions(referrer{File: file, references: selfLinks})
	}
	return nil
}

// repoint redirects links from the merged note to the target, and adjusts the merged note's own
// links for the target's directory.
func (m *merging) repoint(note, into *memory.File) error {
	future := m.Folder.Changed(nil, []string{m.from})
	r := newRepointing(future)
	target := future.At(m.to)
	m.referrers = m.Builder.referrers(note)
	for i := range m.referrers {
		file := &m.referrers[i]
		if file.File != note && !m.keepsEntry {
			m.taken = append(m.taken, m.takeEntries(file, true)...)
		}
		for _, link := range file.references {
			_, hasAnchor := outline.AnchorOf(file.File, link)
			isInEitherNote := file.File == into || file.File == note
			switch {
			case isInEitherNote && hasAnchor:
				r.set(file.File, link.TargetSpan, "")
			case isInEitherNote:
				file.mentions = append(file.mentions, link)
			default:
				r.point(file.File, link, future.At(file.Path), target)
			}
		}
	}
	m.referrers = slices.DeleteFunc(m.referrers, func(file referrer) bool { return file.File == note })
	for _, link := range note.Links {
		if link.To == into {
			r.set(note, link.TargetSpan, "")
		} else if link.To != nil && link.To != note && path.Dir(m.from) != path.Dir(m.to) {
			r.point(note, link, target, future.At(link.To.Path))
		}
	}
	r.rebase(note, path.Dir(m.to))
	r.addTo(m.Pending)
	m.entryWords = m.wordsOfEntries(m.taken, m.to, note.Text+" "+m.heading+" "+into.Text)
	m.Say(fmt.Sprintf("Merged %s into %s. %s", m.from, m.to, r.summary()))
	m.sayLeft(m.referrers)
	return r.err
}

// join moves the note's header and text to the other note.
func (m *merging) join(note, into *memory.File) error {
	body := memory.Span{Start: note.Frontmatter.End, End: len(note.Text)}
	heading := m.heading
	title, found := outline.Title(note)
	if found && heading == "" {
		below := outline.BelowHeading(note, title)
		heading = outline.TrimBlankLines(note.Unmasked(memory.Span{Start: body.Start, End: below}))
		body.Start = below
	}
	parts := slices.Concat([]string{heading}, m.joinHeaders(note, into), m.entryWords,
		[]string{outline.TrimBlankLines(note.Unmasked(body))})
	m.Pending.Edit(into, changeset.AppendBlock(into, strings.Join(slices.DeleteFunc(parts, func(part string) bool {
		return part == ""
	}), "\n\n")))
	m.Pending.Delete(note)
	m.Drop(note.Unmasked(note.Frontmatter.Span))
	return nil
}
