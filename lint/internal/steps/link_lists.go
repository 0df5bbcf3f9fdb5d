package steps

import (
	"slices"
	"strings"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// dropRepeatedLinks removes the second link to a target from each list in referrers, whose links were just repointed.
// In the file at the path merged, if there is one, it removes every repeated link.
func (builder *Builder) dropRepeatedLinks(isTarget map[string]bool, referrers []referrer, merged string) error {
	paths := []string{merged}
	for _, file := range referrers {
		if file.Path != merged && file.references != nil {
			paths = append(paths, file.Path)
		}
	}
	for _, path := range paths {
		file := builder.Folder.At(path)
		if file == nil || file.Kind == memory.Index {
			continue
		}
		wasRepeatedBefore := func(link memory.Link) bool { return path != merged && !isTarget[link.To.Path] }
		builder.dropLinks(file, slices.DeleteFunc(repeatedInLists(file), wasRepeatedBefore))
	}
	return builder.Commit()
}

// repeatedInLists returns the links that repeat an earlier link in the same list, or in any Related list.
func repeatedInLists(file *memory.File) (repeated []memory.Link) {
	type member struct {
		list int
		note *memory.File
	}
	const underRelated = -1
	related := labelledLists(file)
	seen := map[member]bool{}
	for _, link := range file.Links {
		m := member{underRelated, link.Note()}
		_, isAmongLinks := withSeparator(file, link, file.Links)
		_, hasAnchor := outline.AnchorOf(file, link)
		switch {
		case m.note == nil || hasAnchor:
			continue
		case link.Start < file.Frontmatter.End:
			m.list = outline.FieldAt(file, link.Start).KeySpan.Start
		case memory.Within(related, link.Start):
		case link.Leads:
			m.list = listStart(file, file.BlockAt(link.Start)).Start
		case isAmongLinks:
			m.list = file.Blocks[file.BlockAt(link.Start)].Start
		default:
			continue
		}
		if seen[m] {
			repeated = append(repeated, link)
		}
		seen[m] = true
	}
	return repeated
}

// listStart returns the first item of the list that holds the block at i.
func listStart(file *memory.File, i int) memory.Block {
	for i > 0 && file.Blocks[i-1].Depth > 0 {
		i--
	}
	return file.Blocks[i]
}

// dropLinks removes links, which must be sorted, from their lists. A link with text around it is replaced by its label.
func (builder *Builder) dropLinks(file *memory.File, links []memory.Link) {
	var lines []memory.Span
	related := file.RelatedLists()
	dropped := map[int]bool{}
	links = slices.DeleteFunc(slices.Clone(links), func(link memory.Link) bool {
		isListed := link.Leads || link.Start < file.Frontmatter.End || memory.Within(related, link.Start)
		isBare := saysNothingNew(file.Slice(outline.LabelOf(file, link)),
			link.Target+" "+link.To.Path+" "+link.To.Title())
		dropped[link.Start] = isListed && isBare
		if !dropped[link.Start] {
			builder.unlink(file, link)
		}
		return !dropped[link.Start]
	})
	for i := 0; i < len(links); i++ {
		// Adjacent links on one line are removed together.
		run := links[i]
		first := i
		for ; i+1 < len(links) && strings.Trim(file.Text[run.End:links[i+1].Start], " ,;·•/、，") == ""; i++ {
			run.End = links[i+1].End
		}
		staying := slices.DeleteFunc(slices.Clone(file.LinksIn(file.Line(run.Start))), func(other memory.Link) bool {
			return dropped[other.Start] && other.Start != run.Start
		})
		span, found := withSeparator(file, run, staying)
		if found {
			builder.Pending.Replace(file, span, "")
		} else if span, found := asHeaderItem(file, run); found {
			builder.Pending.Replace(file, span, "")
		} else if line := file.Line(run.Start); isAloneOnLine(file, run, related) {
			lines = append(lines, line)
		} else {
			for _, link := range links[first : i+1] {
				builder.unlink(file, link)
			}
		}
	}
	builder.RemoveLines(file, withEmptiedLabels(file, lines, related))
}

// asHeaderItem returns the span of a frontmatter list item that is only this link, including its separator.
func asHeaderItem(file *memory.File, link memory.Link) (memory.Span, bool) {
	if link.Start >= file.Frontmatter.End {
		return memory.Span{}, false
	}
	items, _ := outline.ItemsOf(file, outline.FieldAt(file, link.Start))
	i := slices.IndexFunc(items, func(item memory.Span) bool {
		return item.Contains(link.Start) && strings.Trim(file.Slice(item), `"'`) == file.Slice(link.Span)
	})
	switch {
	case i > 0:
		return memory.Span{Start: items[i-1].End, End: items[i].End}, true
	case i == 0 && len(items) > 1:
		return memory.Span{Start: items[0].Start, End: items[1].Start}, true
	}
	return memory.Span{}, false
}

// isAloneOnLine reports whether a link is all of its list item, or all that follows a Related label.
func isAloneOnLine(file *memory.File, link memory.Link, related []memory.Span) bool {
	line := file.Line(link.Start)
	i := file.BlockAt(link.Start)
	if link.Start < file.Frontmatter.End || strings.Trim(file.Text[link.End:line.End], " .。*") != "" {
		return false
	}
	if link.Leads {
		return outline.ItemEnd(file, i) == line.End
	}
	return slices.ContainsFunc(related, func(list memory.Span) bool {
		label := outline.RelatedLabel(file, list)
		return file.Line(list.Start) == line && list.End <= line.End && label != "" &&
			strings.TrimSpace(file.Text[min(link.Start, list.Start+len(label)):link.Start]) == ""
	})
}

// withEmptiedLabels adds to lines the label of each Related list that they leave empty.
func withEmptiedLabels(file *memory.File, lines, related []memory.Span) []memory.Span {
	for _, list := range related {
		label := file.Line(list.Start)
		items := file.Blocks[file.BlockAt(list.Start)+1 : file.BlockAt(list.End-1)+1]
		stays := func(item memory.Block) bool { return !memory.Within(lines, item.Start) }
		if len(items) > 0 && len(file.LinksIn(label)) == 0 && !slices.ContainsFunc(items, stays) {
			lines = append(lines, label)
			slices.SortFunc(lines, func(a, b memory.Span) int { return a.Start - b.Start })
		}
	}
	return lines
}

// labelledLists returns a file's Related lists, except sentences that merely start with "See".
func labelledLists(file *memory.File) []memory.Span {
	return slices.DeleteFunc(file.RelatedLists(), func(list memory.Span) bool {
		return outline.RelatedLabel(file, list) == ""
	})
}
