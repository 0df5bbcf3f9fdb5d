package memory

import "strings"

// linkingValues returns the frontmatter values in which a link or a citation counts: all but the note's own name.
func (f *File) linkingValues() []Span {
	var spans []Span
	fields := f.Frontmatter.Fields
	for i, field := range fields {
		end := f.Frontmatter.End
		if i+1 < len(fields) {
			end = fields[i+1].KeySpan.Start
		}
		if field.Key != "name" && field.KeySpan.End < end {
			spans = append(spans, Span{field.KeySpan.End, end})
		}
	}
	return spans
}

// parseFrontmatterLinks reads each line of a value as markdown of its own, since YAML's indentation would make it code.
func (f *File) parseFrontmatterLinks() {
	if !strings.Contains(f.Slice(f.Frontmatter.Span), "[") {
		return
	}
	lines := &File{Text: f.Text}
	for _, value := range f.linkingValues() {
		for start := value.Start; start < value.End; start = nextLine(f.Text, start) {
			line := trimSpan(f.Text, Span{start, min(value.End, lineEnd(f.Text, start))})
			text := f.Slice(line)
			if strings.Contains(text, "[") && text[0] != '#' {
				scanMarkdown(lines, line)
			}
		}
	}
	for _, link := range lines.Links {
		// Unquoted, [[a, b]] is a nested YAML list and not a wikilink.
		before := strings.TrimRight(f.Text[:link.Start], " ")
		if !strings.Contains(link.Target, ",") || !strings.HasSuffix(before, ":") {
			f.Links = append(f.Links, link)
		}
	}
}
