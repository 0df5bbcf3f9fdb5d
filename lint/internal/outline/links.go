package outline

import (
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// LabelOf returns the words that a reader sees of a link.
func LabelOf(file *memory.File, link memory.Link) memory.Span {
	text := file.Slice(link.Span)
	switch link.Form {
	case memory.Wikilink:
		bar := strings.IndexByte(text, '|')
		if bar >= 0 {
			return memory.Span{Start: link.Start + bar + 1, End: link.End - len("]]")}
		}
		return link.TargetSpan
	case memory.MarkdownLink:
		if link.Contains(link.TargetSpan.Start) {
			text = text[:link.TargetSpan.Start-link.Start]
		}
		end := max(strings.LastIndex(text, "]("), strings.LastIndex(text, "]["))
		if end < 0 {
			end = len(text) - 1
		}
		return memory.Span{Start: link.Start + 1, End: link.Start + max(1, end)}
	default:
		return link.Span
	}
}

// DefinitionsFor returns the link definitions, such as "[r]: kiln.md", that are used within spans but lie outside them.
// The spans must be sorted.
func DefinitionsFor(file *memory.File, spans []memory.Span) string {
	var lines []string
	for _, span := range spans {
		for _, link := range slices.Concat(file.LinksIn(span), file.Images) {
			if !span.Contains(link.Start) || link.TargetSpan.End == 0 || memory.Within(spans, link.TargetSpan.Start) {
				continue
			}
			for _, definition := range file.Definitions {
				text := file.Unmasked(definition.Span)
				if definition.Contains(link.TargetSpan.Start) && !slices.Contains(lines, text) {
					lines = append(lines, text)
				}
			}
		}
	}
	if lines == nil {
		return ""
	}
	return strings.Repeat(file.Newline(), 2) + strings.Join(lines, file.Newline())
}

// MissingLinks returns a file's links that lead nowhere.
func MissingLinks(file *memory.File) []memory.Link {
	var missing []memory.Link
	for _, link := range file.Links {
		if link.Missing {
			missing = append(missing, link)
		}
	}
	return missing
}

// RelatedLabel returns the label that starts a Related list, such as "See also:". It returns ""
// for a sentence such as "See [[kiln]] for why".
func RelatedLabel(note *memory.File, list memory.Span) string {
	block := note.Blocks[note.BlockAt(list.Start)]
	if block.Kind == memory.Heading {
		return strings.Repeat("#", int(block.Level)) + " " + note.Slice(block.Span)
	}
	line := note.Text[list.Start:note.Line(list.Start).End]
	end := strings.IndexAny(line, ":：[`")
	if end < 0 || line[end] == '[' || line[end] == '`' || strings.HasPrefix(line[end:], "://") {
		return ""
	}
	return line[:len(line)-len(strings.TrimLeft(line[end:], ":：*_"))]
}

// IsToNote reports whether a link means a note, present or missing.
func IsToNote(link memory.Link) bool { return link.Note() != nil || link.Missing }

// IsEntry reports whether a link lists its note.
func IsEntry(file *memory.File, link memory.Link) bool { return len(file.EntriesIn(link.Span)) > 0 }

// OwnLine returns the line that holds a link, with its newline, if that line is a whole block with nothing nested below
// it. Only such a line can be removed safely.
func OwnLine(file *memory.File, link memory.Link) (memory.Span, bool) {
	i := file.BlockAt(link.Start)
	if i == len(file.Blocks) {
		return memory.Span{}, false
	}
	// No entry is this long, and finding the ends of a huge line for each of its links would be slow.
	const longest = 16 << 10
	block := file.Blocks[i]
	if block.End-block.Start > longest || block.Kind == memory.Heading || block.Kind == memory.TableHeader {
		return memory.Span{}, false
	}
	line := WholeLine(file, link.Start)
	if i+1 < len(file.Blocks) && block.Depth > 0 {
		next := file.Blocks[i+1]
		if next.Depth > block.Depth || next.Depth == block.Depth && next.Kind != memory.ListItem {
			return line, false
		}
	}
	return line, line.Start <= block.Start && block.End <= line.End
}

// WithLabels returns a span of a file with other text in place of some links, which are in order.
func WithLabels(file *memory.File, span memory.Span, links []memory.Link, label func(memory.Link) string) string {
	var text strings.Builder
	for _, link := range links {
		if link.Start >= span.Start && link.End <= span.End {
			text.WriteString(file.Text[span.Start:link.Start] + label(link))
			span.Start = link.End
		}
	}
	return text.String() + file.Slice(span)
}
