package memory

import (
	"strings"
	"unicode"
)

// Link is a markdown link, a wikilink or a citation.
type Link struct {
	Span
	// Target is the path or name as written, decoded, without anchor or label.
	Target string
	// TargetSpan is the position of Target. For a reference link, that is in the link's definition.
	TargetSpan Span
	// To is the note or index that the link leads to. It is nil for a missing
	// note, and for a URL or any file that is not part of the folder.
	To   *File
	Form LinkForm
	// Missing is set if the link points into the folder, at nothing.
	Missing bool
	// Inexact is set if To was found only by folding letter case, separators or a type prefix.
	Inexact bool
	// Ambiguous is set if a wikilink fits several notes equally well; To is the first of them.
	Ambiguous bool
	// InList is set if the link is in a list item or table row. Leads is set if the link starts that item.
	InList, Leads bool

	// sloppy marks a markdown link with a raw space in its target, which renderers show as text.
	sloppy bool
}

// LinkForm is the way in which a link is written.
type LinkForm uint8

// The forms of link.
const (
	MarkdownLink LinkForm = iota
	Wikilink
	// Citation names a note by its file name or stem, without link syntax.
	Citation
	// TitleCitation names a note by its frontmatter name, without link syntax.
	TitleCitation
)

// Note returns the note or hub that the link leads to, or nil.
func (l Link) Note() *File {
	if l.To != nil && l.To.isNote() {
		return l.To
	}
	return nil
}

// placeInBlocks sets InList and Leads on links, which must be in order.
func (f *File) placeInBlocks(links []Link) {
	blocks, previous := f.Blocks, -1
	for i := range links {
		link := &links[i]
		for len(blocks) > 0 && blocks[0].End <= link.Start {
			blocks = blocks[1:]
		}
		if len(blocks) == 0 || !blocks[0].Contains(link.Start) {
			continue
		}
		block := blocks[0]
		isLine := block.Kind == ListItem || block.Kind == TableRow
		link.InList = isLine || block.Depth > 0
		link.Leads = isLine && previous != block.Start && isDecoration(f.Text[block.Start:link.Start])
		previous = block.Start
	}
}

// isDecoration reports whether text is only a pipe, emphasis, an emoji or a check box.
func isDecoration(text string) bool {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "[x]"), "[X]")
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
