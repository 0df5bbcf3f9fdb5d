package steps

import (
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// entrySummary is the text after an entry's link, or the last cell of its row. Plans and flags call it "hook".
type entrySummary struct {
	memory.Span
	// needsSeparator is set if the link is all there is, so that a new summary must bring its own dash or colon.
	needsSeparator bool
}

// summaryStart matches what stands between an entry's link and its summary. The group is the separator.
var summaryStart = regexp.MustCompile("^[*`]*(\\s*(?:—|–|--|-|:|：|→|·)\\s*|\\s+|$)")

// summaryOf finds an entry's summary. It fails for an entry that shares its line or runs on into a sentence.
func summaryOf(file *memory.File, entry memory.Link) (entrySummary, bool) {
	_, sharesLine := withSeparator(file, entry, file.Entries)
	if sharesLine {
		return entrySummary{}, false
	}
	block := file.Blocks[file.BlockAt(entry.Start)]
	if block.Kind == memory.Paragraph {
		block.End = min(block.End, file.Line(entry.Start).End)
	}
	rest := file.Text[entry.End:max(entry.End, block.End)]
	if block.Kind == memory.TableRow {
		cells := strings.TrimSuffix(rest, "|")
		bar := strings.LastIndex(strings.ReplaceAll(cells, `\|`, "  "), "|")
		cell := strings.TrimLeft(cells[bar+1:], " ")
		start := entry.End + len(cells) - len(cell)
		return entrySummary{Span: memory.Span{Start: start, End: start + len(strings.TrimRight(cell, " "))}}, bar >= 0
	}
	for _, comment := range file.Comments {
		if comment.Start >= entry.End && comment.Start < entry.End+len(rest) {
			rest = strings.TrimRight(file.Text[entry.End:comment.Start], " ")
		}
	}
	match := summaryStart.FindStringSubmatch(rest)
	if match == nil {
		return entrySummary{}, false
	}
	span := memory.Span{Start: entry.End + len(match[0]), End: entry.End + len(rest)}
	return entrySummary{Span: span, needsSeparator: match[1] == ""}, true
}

// rewordSummary writes a step's summary. Without one, a summary that was the old description
// follows the new description.
func (builder *Builder) rewordSummary(
	file *memory.File, summary entrySummary, style func() writing.EntryStyle, step plan.Set, oldDescription string,
) {
	old := wording.OneLine(file.Slice(summary.Span))
	text := step.Hook
	cut, wasCut := strings.CutSuffix(old, "…")
	wasItsStart := wasCut && strings.HasPrefix(oldDescription, cut) ||
		old == writing.FirstClauses(oldDescription, utf8.RuneCountInString(old))
	wasWhole := old == oldDescription || old == escapedAt(file, summary.Start-1, oldDescription, false)
	if text == "" && old != "" && (wasWhole || wasItsStart) && builder.MayCopy(step.Note, file.Path) == nil {
		text = step.Description
	}
	if text == "" {
		return
	}
	text = escapedAt(file, summary.Start-1, text, false)
	if summary.needsSeparator {
		text = style().Separator() + text
	}
	builder.Pending.Replace(file, summary.Span, text)
}

// retitle writes the text of an entry's link, unless title is empty.
func (builder *Builder) retitle(file *memory.File, entry memory.Link, title string) {
	if title == "" {
		return
	}
	label := escapedAt(file, entry.Start, title, true)
	if entry.Form == memory.MarkdownLink && entry.Contains(entry.TargetSpan.Start) {
		builder.Pending.Replace(file, outline.LabelOf(file, entry), label)
		return
	}
	target := writing.EscapePath(writing.RelativePath(path.Dir(file.Path), entry.To.Path), false)
	link := "[" + label + "](" + target + ")"
	if entry.Form == memory.Wikilink && !isInTable(file, entry.Start) && !strings.ContainsAny(title, "[]|") {
		link = "[[" + entry.Target + "|" + title + "]]"
	}
	builder.Pending.Replace(file, withBackticks(file, entry), link)
}

func isInTable(file *memory.File, offset int) bool {
	return file.Blocks[file.BlockAt(offset)].Kind == memory.TableRow
}

// escapedAt escapes text so that it stays plain text in the block that holds offset.
func escapedAt(file *memory.File, offset int, text string, inLabel bool) string {
	text = writing.Inert(text, inLabel)
	if isInTable(file, offset) {
		return strings.ReplaceAll(text, "|", `\|`)
	}
	return text
}

// withBackticks returns a link's span, with the directory of a citation and any backticks around it.
func withBackticks(file *memory.File, link memory.Link) memory.Span {
	span := link.Span
	if link.Form == memory.Citation {
		span.Start = link.TargetSpan.Start
	}
	if strings.HasSuffix(file.Text[:span.Start], "`") && strings.HasPrefix(file.Text[span.End:], "`") {
		return memory.Span{Start: span.Start - 1, End: span.End + 1}
	}
	return span
}
