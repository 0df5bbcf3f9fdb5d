package outline

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// AnchorOf returns what follows the # of a link, if it has one.
func AnchorOf(file *memory.File, link memory.Link) (memory.Span, bool) {
	rest, found := strings.CutPrefix(file.Text[link.TargetSpan.End:], "#")
	ends := "|]\n"
	if link.Form == memory.MarkdownLink {
		ends = ")> \t\r\n"
	}
	start := link.TargetSpan.End + len("#")
	return memory.Span{
		Start: start, End: start + strings.IndexAny(rest+"\n", ends),
	}, found && link.TargetSpan.End > 0 && link.Form <= memory.Wikilink
}

// AnchorKey normalises a heading or an anchor, so that the two compare equal in both GitHub's and Obsidian's spelling.
func AnchorKey(text string) string {
	decoded, err := url.PathUnescape(text)
	if err == nil {
		text = decoded
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r != '^' && words.IsSeparator(r)
	}), "")
}

// GitHubAnchor spells a heading as the anchor of a markdown link.
func GitHubAnchor(heading string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' {
			return '-'
		}
		if r != '-' && r != '_' && words.IsSeparator(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, heading)
}

var namedPlace = regexp.MustCompile(`(?m)(?:^|\s)(\^[\w-]+)[ \t\r]*$|<\w+\s[^<>]*?\b(?:id|name)="([^"]+)"`)

// Anchors returns the keys of a file's headings, block ids and named HTML elements.
func Anchors(file *memory.File) []string {
	var keys []string
	for _, heading := range Headings(file) {
		keys = append(keys, AnchorKey(file.Slice(heading.Span)))
	}
	for _, match := range matchesInBody(file, namedPlace) {
		keys = append(keys, AnchorKey(file.Text[max(match[2], match[4]):max(match[3], match[5])]))
	}
	return keys
}

// Headings returns the headings that divide a file, and not those within a list or a quote.
func Headings(file *memory.File) []memory.Block {
	return slices.DeleteFunc(slices.Clone(file.Blocks), func(block memory.Block) bool {
		return block.Kind != memory.Heading || block.Depth > 0 || block.Quoted
	})
}

// Title returns the heading that opens a note, if it outranks all the note's other headings.
func Title(file *memory.File) (memory.Block, bool) {
	headings := Headings(file)
	if len(headings) == 0 || headings[0] != file.Blocks[0] {
		return memory.Block{}, false
	}
	return headings[0], !slices.ContainsFunc(headings[1:], func(other memory.Block) bool {
		return other.Level <= headings[0].Level
	})
}

// Banners returns the lines at the top of a note that apply to all of it: block quotes, and
// notices such as "Superseded".
func Banners(note *memory.File) (banners []memory.Span) {
	for i, block := range note.Blocks {
		cue, _ := cues.Leading(note.Slice(block.Span))
		isNotice := block.Kind == memory.Paragraph && cue.Has(cues.Banner) ||
			strings.HasPrefix(note.Slice(block.Span), "⚠")
		lines := memory.Span{Start: note.Line(block.Start).Start, End: note.Line(block.End).End}
		last := len(banners) - 1
		switch {
		case i == 0 && block.Kind == memory.Heading && !block.Quoted:
		case block.Quoted && last >= 0 && note.Blocks[i-1].Quoted:
			banners[last].End = lines.End
		case block.Quoted || isNotice:
			banners = append(banners, lines)
		default:
			return banners
		}
	}
	// If the whole note is a quotation, that is its text and not a banner.
	return nil
}
