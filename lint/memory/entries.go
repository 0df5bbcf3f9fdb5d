package memory

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
)

// hubLines is how many lines that start with a link make any note a hub.
const hubLines = 5

func (f *Folder) findEntries(file *File) {
	file.Entries = nil
	if file.Kind != Index && !isHubShaped(file) {
		return
	}
	// In a file named MEMORY-*.md, as in the index, a link on any line is an entry.
	anywhere := file.Kind == Index || isHubName(path.Base(file.Path))
	file.Entries = []Link{}
	for _, link := range slices.Concat(file.Links, f.Citations(file)) {
		opensOtherNote := link.Note() != nil && link.To != file && link.Form != TitleCitation
		if opensOtherNote && (anywhere || link.InList) {
			file.Entries = append(file.Entries, link)
		}
	}
	slices.SortStableFunc(file.Entries, func(a, b Link) int { return cmp.Compare(a.Start, b.Start) })
}

func isHubShaped(file *File) bool {
	if isHubName(path.Base(file.Path)) {
		return true
	}
	var leading []Link
	for _, link := range file.Links {
		meansMissingNote := link.Missing && (link.Form == Wikilink || isMarkdown(link.Target))
		if link.Leads && (link.Note() != nil || meansMissingNote) {
			leading = append(leading, link)
		}
	}
	if len(leading) < hubLines && 2*len(leading) < len(file.Blocks)-countHeadings(file) {
		return false
	}
	pointers := len(leading)
	for _, list := range file.RelatedLists() {
		pointers -= len(startingIn(leading, list))
	}
	if pointers == 0 || pointers >= hubLines {
		return pointers > 0
	}
	return len(file.Blocks)-countHeadings(file) == len(leading)
}

func countHeadings(file *File) int {
	headings := 0
	for _, block := range file.Blocks {
		if block.Kind == Heading || block.Kind == TableHeader {
			headings++
		}
	}
	return headings
}

// RelatedLists returns the parts of a note that point to other notes under a label such as
// Related or See also. Each runs from its label to the end of its line, list or section.
func (f *File) RelatedLists() []Span {
	var lists []Span
	for i := 0; i < len(f.Blocks); i++ {
		label := f.Blocks[i]
		start, found := f.relatedLabel(label)
		// The heading that opens a file is its title, even if that is "References".
		if !found || i == 0 && label.Kind == Heading && len(f.Blocks) > 1 {
			continue
		}
		for ; i+1 < len(f.Blocks); i++ {
			next := f.Blocks[i+1]
			if label.Kind == Heading && next.Kind == Heading && next.Level <= label.Level ||
				label.Kind != Heading && next.Depth <= label.Depth && next.Kind != TableHeader &&
					next.Kind != TableRow {
				break
			}
		}
		lists = append(lists, Span{start, f.Blocks[i].End})
	}
	return lists
}

// relatedLabel finds a label such as "Related:" in a block. It also checks a paragraph's last line, since no blank line
// need come before the label.
func (f *File) relatedLabel(block Block) (start int, found bool) {
	if block.IsCode() || block.Kind == TableHeader || block.Kind == TableRow {
		return 0, false
	}
	const longestLabel = 32
	lastLine := block.Start + strings.LastIndexByte(f.Slice(block.Span), '\n') + 1
	for _, start := range []int{block.Start, lastLine} {
		text := f.Text[start:min(block.End, lineEnd(f.Text, start))]
		label := text
		end := strings.IndexAny(text, ":：[`")
		if end >= 0 {
			label = text[:end]
		}
		cue, rest := cues.Leading(label)
		if cue.Has(cues.Related) && len(label) <= longestLabel && len(strings.Fields(strings.Trim(rest, "*_ "))) <= 2 {
			return start, true
		}
	}
	return 0, false
}

// markListed follows entries from the index, through hubs, to the notes.
func (f *Folder) markListed() {
	queue := []*File{f.Index}
	// With no index to read, a hub is known by its shape alone.
	if f.Index.Missing || f.Index.Err != nil {
		for _, note := range f.all {
			if note.Kind == Note && note.Entries != nil {
				note.Kind = Hub
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, entry := range queue[0].Entries {
			note := entry.To
			if !note.Listed && note.Entries != nil {
				note.Kind = Hub
				queue = append(queue, note)
			}
			note.Listed = true
		}
	}
}

// IsDeadEntry reports whether one of the file's links is an entry for a note that does not exist. A wikilink in a hub
// does not count, since it may be to a note that is not written yet.
func (f *File) IsDeadEntry(link Link) bool {
	if !link.Missing || link.Form == Wikilink {
		return link.Missing && f.Kind == Index
	}
	name := trimMarkdownExtension(path.Base(link.Target)) + ".md"
	return IsNoteName(name) && (f.Kind == Index || f.Kind == Hub && link.InList)
}
