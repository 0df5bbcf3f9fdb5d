package writing

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/secrets"
	"mnemolint/lint/internal/tally"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// UsualEntryLength is the length, in characters, that entries are kept under.
const UsualEntryLength = 150

// EntryStyle is the format of an index's entries: the bullet, any emphasis, the link form, the
// separator and the summary.
type EntryStyle struct {
	bullet, emphasis, separator string
	form                        memory.LinkForm
	label                       labelKind
	dotSlash                    bool
	// Columns is the width of the table, for an index that is one.
	Columns int
	// usualSummary is the typical length of the existing summaries.
	usualSummary int
}

// labelKind says what a markdown link's text is, such as the note's title or its file name.
type labelKind uint8

const (
	titleLabel labelKind = iota
	pathLabel
	stemLabel
)

// StyleOf returns the style of most of the index's entries.
func StyleOf(index *memory.File) EntryStyle {
	best := EntryStyle{bullet: "- ", separator: " — "}
	votes := map[EntryStyle]int{}
	var labels [stemLabel + 1]int
	var summaries []int
	for _, entry := range index.Entries {
		style, ok := StyleOfEntry(index, entry)
		if !ok {
			continue
		}
		labels[style.label] += tally.OneIf(entry.Form == memory.MarkdownLink)
		summaries = append(summaries, style.usualSummary)
		style.label, style.usualSummary = titleLabel, 0
		votes[style]++
		if votes[style] > votes[best] {
			best = style
		}
	}
	best.label = labelKind(slices.Index(labels[:], slices.Max(labels[:])))
	slices.Sort(summaries)
	if summaries != nil {
		best.usualSummary = summaries[len(summaries)*2/3]
	}
	return best
}

var separators = []string{"—", "–", "--", "-", ":", "：", "→", "·"}

// StyleOfEntry returns how one entry is written, if it starts a list item or a row.
func StyleOfEntry(index *memory.File, entry memory.Link) (EntryStyle, bool) {
	if !entry.Leads {
		return EntryStyle{}, false
	}
	block := index.Blocks[index.BlockAt(entry.Start)]
	line := index.Line(entry.Start)
	if block.Quoted || block.Start < line.Start || entry.End > line.End {
		return EntryStyle{}, false
	}
	style := EntryStyle{form: entry.Form, dotSlash: strings.HasPrefix(entry.Target, "./")}
	before := index.Text[block.Start:entry.Start]
	after := index.Text[entry.End:line.End]
	const longestSummary = 2000
	style.usualSummary = utf8.RuneCountInString(after[:min(len(after), longestSummary)])
	for _, emphasis := range []string{"**`", "**", "`"} {
		if strings.HasSuffix(before, emphasis) && strings.HasPrefix(after, reversed(emphasis)) {
			style.emphasis = emphasis
			after = after[len(emphasis):]
			break
		}
	}
	if entry.Form == memory.MarkdownLink {
		style.label = labelKindOf(index, entry)
	}
	if block.Kind == memory.TableRow {
		style.Columns = strings.Count(strings.Trim(strings.ReplaceAll(index.Slice(block.Span), `\|`, ""), "|"), "|") + 1
		return style, true
	}

	style.bullet = strings.TrimLeft(index.Text[line.Start:block.Start], " \t0123456789")
	style.separator = " — "
	mark := strings.TrimLeft(after, " \u00a0")
	i := slices.IndexFunc(separators, func(s string) bool { return strings.HasPrefix(mark, s) })
	if i >= 0 {
		style.separator = after[:len(after)-len(strings.TrimLeft(mark[len(separators[i]):], " "))]
	}
	return style, len(strings.TrimSpace(style.bullet)) == 1
}

func labelKindOf(file *memory.File, link memory.Link) labelKind {
	switch strings.Trim(file.Slice(outline.LabelOf(file, link)), "`") {
	case link.To.Path, path.Base(link.To.Path):
		return pathLabel
	case link.To.Stem():
		return stemLabel
	}
	return titleLabel
}

func reversed(ascii string) string {
	bytes := []byte(ascii)
	slices.Reverse(bytes)
	return string(bytes)
}

// Numbered reports whether each entry starts with a number.
func (s EntryStyle) Numbered() bool {
	return strings.HasPrefix(s.bullet, ".") || strings.HasPrefix(s.bullet, ")")
}

// AsList returns the style to start a new list in.
func (s EntryStyle) AsList() EntryStyle {
	if s.Columns > 0 {
		s.Columns = 0
		s.bullet = "- "
		s.separator = " — "
	}
	return s
}

// EntryText holds the words of an entry, apart from its formatting.
type EntryText struct {
	Note           *memory.File
	Title, Summary string
	// IsWhole is set if the summary must not be shortened.
	IsWhole bool
	// KeepsTitle is set for a title that must be written, even where the other entries show only a file name.
	KeepsTitle bool
	// Before and After, if either is set, are all the text around the link. Summary is then not used.
	Before, After string
}

// EntryFor returns the title and summary for a note's entry.
func (w *Writer) EntryFor(note *memory.File) EntryText {
	worded, given := w.Worded[note.Path]
	if given {
		worded.Note = note
		worded.IsWhole = worded.Summary != ""
		worded.Summary = cmp.Or(worded.Summary, strings.TrimPrefix(note.WholeValue("description"), worded.Title+" — "))
		worded.Title = cmp.Or(worded.Title, titleOf(note))
		return worded
	}
	if HasSecretInHeadline(note) {
		return EntryText{Note: note, Title: note.Stem()}
	}
	return EntryText{
		Note:    note,
		Title:   withoutOpaque(titleOf(note)),
		Summary: withoutOpaque(note.WholeValue("description")),
	}
}

// Write formats a note's entry for the index or a hub. A summary far longer than the existing ones is cut to its first
// clauses, or to just one if brief is set. The caller adds the number of a numbered entry.
func (s EntryStyle) Write(folder *memory.Folder, in *memory.File, e EntryText, brief bool) string {
	if e.KeepsTitle {
		s.form, s.label = memory.MarkdownLink, titleLabel
	}
	link := s.link(folder, in, e)
	summary := e.Summary
	if e.Before+e.After != "" {
		s.emphasis = ""
		link = e.Before + s.link(folder, in, e) + e.After
		summary = ""
	}
	if strings.EqualFold(summary, e.Title) && s.form == memory.MarkdownLink && s.label == titleLabel {
		summary = ""
	}
	usual := max(s.usualSummary, UsualEntryLength/2)
	switch {
	case e.IsWhole:
	case brief:
		summary = FirstClauses(summary, 0)
		if utf8.RuneCountInString(summary) > UsualEntryLength/2 {
			summary = ""
		}
	case utf8.RuneCountInString(summary) > 2*usual:
		// Cut only between clauses, since half of a clause could mislead.
		summary = FirstClauses(summary, usual*3/2)
		if utf8.RuneCountInString(summary) > 3*max(usual, UsualEntryLength) {
			summary = ""
		}
	}
	summary = Inert(summary, false)

	if s.Columns > 0 {
		cells := make([]string, s.Columns)
		cells[s.Columns-1] = summary
		cells[0] = link
		for i := range cells {
			cells[i] = strings.ReplaceAll(cells[i], "|", `\|`)
		}
		return "| " + strings.Join(cells, " | ") + " |"
	}
	if summary == "" {
		return s.bullet + link
	}
	return s.bullet + link + s.separator + summary
}

// withoutOpaque removes random-looking words, which could be unlabelled secrets.
func withoutOpaque(text string) string {
	fields := strings.Fields(text)
	for i, field := range fields {
		if secrets.IsOpaque(field) {
			fields[i] = "…"
		}
	}
	return strings.Join(fields, " ")
}

func (s EntryStyle) link(folder *memory.Folder, in *memory.File, e EntryText) string {
	note := e.Note
	target := destination(in, note, false)
	wiki := folder.WikiTarget(in, note)
	if s.form == memory.Wikilink && wiki != "" {
		return s.emphasis + "[[" + wiki + "]]" + reversed(s.emphasis)
	}
	// A bare file name is only sure to be read as this note if it is plain and no other note shares it.
	isPlain := target == note.Path && !strings.ContainsFunc(target, isOddInName)
	if s.form == memory.Citation && in.Kind == memory.Index && isPlain && folder.WikiTarget(in, note) == note.Stem() {
		return s.emphasis + target + reversed(s.emphasis)
	}
	if s.dotSlash {
		target = "./" + target
	}

	label := [...]string{titleLabel: e.Title, pathLabel: note.Path, stemLabel: note.Stem()}[s.label]
	emphasis := strings.Trim(s.emphasis, "`")
	return fmt.Sprintf("%s[%s](%s)%[1]s", emphasis, Inert(wording.OneLine(label), true), target)
}

func isOddInName(r rune) bool {
	return !unicode.IsLower(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
}

// HasSecretInHeadline reports whether a note's title or description holds a secret.
func HasSecretInHeadline(note *memory.File) bool {
	return slices.ContainsFunc(note.Secrets, func(secret memory.Secret) bool {
		if !note.Frontmatter.Contains(secret.Start) {
			return len(note.Blocks) > 0 && note.Blocks[0].Kind == memory.Heading &&
				note.Blocks[0].Contains(secret.Start)
		}
		key := outline.FieldAt(note, secret.Start).Key
		return key == "name" || key == "description"
	})
}

// Separator returns the text between an entry's link and its summary.
func (s EntryStyle) Separator() string { return s.AsList().separator }

// PlainLine returns the entry as a markdown link for the file at the path in, without a bullet,
// and optionally with its summary.
func (e EntryText) PlainLine(in string, withSummary bool) string {
	line := fmt.Sprintf("[%s](%s)", Inert(wording.OneLine(e.Title), true),
		EscapePath(RelativePath(path.Dir(in), e.Note.Path), false))
	if withSummary && e.Summary != "" {
		line += " — " + Inert(e.Summary, false)
	}
	return line
}
