package steps

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/ignores"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// governing returns the lines above a cut that the new note also needs: ignore comments, banners, enclosing headings,
// and the lead-in of a list that it continues.
func governing(note *memory.File, part memory.Span) (lines []string) {
	cut := part.Start
	spans := slices.Concat(wholeFileIgnores(note), outline.Banners(note))
	first := note.BlockAt(cut)
	level := uint8(math.MaxUint8)
	if note.Blocks[first].Kind == memory.Heading {
		level = note.Blocks[first].Level
	}
	title, hasTitle := outline.Title(note)
	for _, heading := range slices.Backward(outline.Headings(note)) {
		isMereTitle := hasTitle && heading == title && heading.Level == 1 &&
			!cues.In(note.Slice(heading.Span), cues.Banner|cues.Forbids)
		if heading.Start < cut && heading.Level < level && !isMereTitle {
			level = heading.Level
			spans = append(spans, outline.HeadingLines(note, heading))
		}
	}
	leadIn, found := listLeadIn(note, cut)
	if found && leadIn.Kind != memory.Heading {
		spans = append(spans, memory.Span{Start: note.Line(leadIn.Start).Start, End: leadIn.End})
	}
	slices.SortFunc(spans, func(a, b memory.Span) int { return a.Start - b.Start })

	for _, span := range slices.CompactFunc(spans, func(a, b memory.Span) bool { return a.Start == b.Start }) {
		if span.End <= cut || span.Start >= part.End && memory.Within(note.Comments, span.Start) {
			lines = append(lines, note.Unmasked(span))
		}
	}
	return lines
}

// listLeadIn returns the lead-in of the list that holds a cut. It is a paragraph, or a heading such as "Never".
func listLeadIn(note *memory.File, cut int) (memory.Block, bool) {
	first := note.BlockAt(cut)
	start := note.BlockAt(listStart(note, first).Start)
	if note.Blocks[first].Depth == 0 || start == 0 {
		return memory.Block{}, false
	}
	above := note.Blocks[start-1]
	if above.Kind == memory.Heading {
		return above, cues.In(note.Slice(above.Span), cues.Forbids|cues.Banner)
	}
	return leadInOf(note, start)
}

// leadInOf returns the paragraph that introduces the block at i: one that ends in a colon, or
// comes directly before a list.
func leadInOf(note *memory.File, i int) (memory.Block, bool) {
	if i == 0 || i >= len(note.Blocks) {
		return memory.Block{}, false
	}
	above := note.Blocks[i-1]
	block := note.Blocks[i]
	touches := block.Kind == memory.ListItem && outline.LineAfter(note, above.End) == note.Line(block.Start).Start
	mayLeadIn := above.Kind == memory.Paragraph && above.Depth == 0 && block.Kind != memory.Heading
	return above, mayLeadIn && (touches || endsInColon(note.Slice(above.Span)))
}

func wholeFileIgnores(note *memory.File) []memory.Span {
	var spans []memory.Span
	for _, comment := range ignores.In(note) {
		if comment.WholeFile {
			spans = append(spans, comment.Span)
		}
	}
	return spans
}

// dropIdleComments keeps each ignore comment only in the pieces of a split note where it hides a finding. A comment
// that hides nothing anywhere stays in the first piece.
func (builder *Builder) dropIdleComments(pieces []string) error {
	if builder.IdleComments == nil {
		return nil
	}
	kept := map[string]bool{}
	for i, path := range slices.Backward(pieces) {
		note := builder.Folder.At(path)
		comments := wholeFileIgnores(note)
		if len(comments) == 0 {
			continue
		}
		idle := builder.IdleComments(builder.Folder, path)
		var lines []memory.Span
		for _, comment := range comments {
			text := note.Slice(comment)
			if !slices.Contains(idle, comment) || i == 0 && !kept[text] ||
				note.Slice(note.Line(comment.Start)) != text {
				kept[text] = true
			} else {
				lines = append(lines, comment)
			}
		}
		builder.RemoveLines(note, lines)
	}
	return builder.Commit()
}

// shareDefinitions gives each piece of a note the definitions of links and footnotes that it
// uses, and takes away those that only others use.
func (builder *Builder) shareDefinitions(whole *memory.File, pieces []string) error {
	definitions := outline.Definitions(whole)
	if definitions == nil {
		return nil
	}
	uses := make([]map[string]bool, len(pieces))
	usedAnywhere := map[string]bool{}
	timesDefined := map[string]int{}
	for _, definition := range definitions {
		timesDefined[definition.Label.Key]++
	}
	for i, path := range pieces {
		uses[i] = labelsUsed(builder.Folder.At(path), whole)
		maps.Copy(usedAnywhere, uses[i])
	}
	for i, path := range pieces {
		note := builder.Folder.At(path)
		var spare []memory.Span
		for _, definition := range outline.Definitions(note) {
			key := definition.Label.Key
			// A label that is defined twice keeps both definitions, since their texts may differ.
			if usedAnywhere[key] && !uses[i][key] && timesDefined[key] == 1 {
				spare = append(spare, definition.Lines)
			}
		}
		builder.RemoveLines(note, spare)
	}
	if err := builder.Commit(); err != nil {
		return err
	}
	for i, path := range pieces {
		note := builder.Folder.At(path)
		for _, definition := range outline.Definitions(note) {
			delete(uses[i], definition.Label.Key)
		}
		var lacking []string
		for _, definition := range definitions {
			if uses[i][definition.Label.Key] {
				lacking = append(lacking, whole.Unmasked(definition.Lines))
			}
		}
		// Put link definitions before footnotes, since a footnote would absorb a definition that follows it.
		slices.SortStableFunc(lacking, func(a, b string) int {
			return strings.Count(a[:2], "^") - strings.Count(b[:2], "^")
		})
		if lacking != nil {
			builder.Pending.Edit(note, changeset.AppendBlock(note, strings.Join(lacking, "\n")))
		}
	}
	return builder.Commit()
}

// labelsUsed returns the labels that a piece's own text uses, and those that their footnotes in the whole note use.
func labelsUsed(piece, whole *memory.File) map[string]bool {
	used := map[string]bool{}
	own := outline.Definitions(piece)
	for _, use := range outline.LabelUses(piece) {
		holdsUse := func(definition outline.Definition) bool {
			return definition.Lines.Contains(use.Start)
		}
		if !slices.ContainsFunc(own, holdsUse) {
			used[use.Key] = true
		}
	}
	all := outline.LabelUses(whole)
	for _, definition := range outline.Definitions(whole) {
		for _, use := range all {
			if used[definition.Label.Key] && definition.Lines.Contains(use.Start) {
				used[use.Key] = true
			}
		}
	}
	return used
}

// followAnchors redirects a link such as [[kiln#cooling]] or [cooling](#cooling) to the piece
// that now has that heading.
func (builder *Builder) followAnchors(parent *memory.File, children []*memory.File) {
	pieces := append([]*memory.File{parent}, children...)
	holders := map[string][]*memory.File{}
	for _, piece := range pieces {
		for _, key := range outline.Anchors(piece) {
			holders[key] = append(holders[key], piece)
		}
	}
	r := newRepointing(builder.Folder)
	for _, file := range builder.Folder.Targets() {
		for _, link := range file.Links {
			withinPage := link.Target == "" && slices.Contains(pieces, file)
			if !withinPage && (link.To != parent || link.Leads && outline.IsEntry(file, link)) {
				continue
			}
			anchor, found := outline.AnchorOf(file, link)
			if !found || changeset.Obstacle(file) != nil {
				continue
			}
			now := holders[outline.AnchorKey(file.Slice(anchor))]
			switch {
			case now == nil || slices.Contains(now, cmp.Or(link.To, file)):
			case !withinPage:
				r.point(file, link, file, now[0])
			case link.Form == memory.Wikilink:
				r.set(file, link.TargetSpan, builder.Folder.WikiTarget(file, now[0]))
			default:
				r.set(file, link.TargetSpan, writing.EscapePath(path.Base(now[0].Path), false))
			}
		}
	}
	if r.err == nil {
		r.addTo(builder.Pending)
	}
}
