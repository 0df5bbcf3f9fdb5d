package edit

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/secrets"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// usualEntryLength is the length, in characters, that entries are kept under.
const usualEntryLength = 150

// entryStyle is how an index writes its entries:
// bullet, emphasis, the link, emphasis again, separator, hook.
type entryStyle struct {
	bullet, emphasis, separator string
	form                        memory.LinkForm
	label                       labelKind
	dotSlash                    bool
	// columns is the width of the table, for an index that is one.
	columns int
}

// labelKind is what the text of a markdown link repeats.
type labelKind uint8

const (
	titleLabel labelKind = iota
	pathLabel
	stemLabel
)

// styleOf returns the style of most of the index's entries.
func styleOf(index *memory.File) entryStyle {
	best := entryStyle{bullet: "- ", separator: " — "}
	votes := map[entryStyle]int{}
	for _, entry := range index.Entries {
		if style, ok := styleOfEntry(index, entry); ok {
			if votes[style]++; votes[style] > votes[best] {
				best = style
			}
		}
	}
	return best
}

var separators = []string{"—", "–", "--", "-", ":", "：", "→", "·"}

func styleOfEntry(index *memory.File, entry memory.Link) (entryStyle, bool) {
	if !entry.Leads {
		return entryStyle{}, false
	}
	block, line := index.Blocks[index.BlockAt(entry.Start)], index.Line(entry.Start)
	if block.Quoted || block.Start < line.Start || entry.End > line.End {
		return entryStyle{}, false
	}
	style := entryStyle{form: entry.Form, dotSlash: strings.HasPrefix(entry.Target, "./")}
	before, after := index.Text[block.Start:entry.Start], index.Text[entry.End:line.End]
	for _, emphasis := range []string{"**`", "**", "`"} {
		if strings.HasSuffix(before, emphasis) && strings.HasPrefix(after, reversed(emphasis)) {
			style.emphasis, after = emphasis, after[len(emphasis):]
			break
		}
	}
	if entry.Form == memory.MarkdownLink {
		style.label = labelKindOf(index, entry)
	}
	if block.Kind == memory.TableRow {
		style.columns = strings.Count(strings.Trim(strings.ReplaceAll(index.Slice(block.Span), `\|`, ""), "|"), "|") + 1
		return style, true
	}

	style.bullet = strings.TrimLeft(index.Text[line.Start:block.Start], " \t0123456789")
	style.separator = " — "
	mark := strings.TrimLeft(after, " \u00a0")
	if i := slices.IndexFunc(separators, func(s string) bool { return strings.HasPrefix(mark, s) }); i >= 0 {
		style.separator = after[:len(after)-len(strings.TrimLeft(mark[len(separators[i]):], " "))]
	}
	return style, len(strings.TrimSpace(style.bullet)) == 1
}

func labelKindOf(file *memory.File, link memory.Link) labelKind {
	switch strings.Trim(file.Slice(labelOf(file, link)), "`") {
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

func (s entryStyle) numbered() bool {
	return strings.HasPrefix(s.bullet, ".") || strings.HasPrefix(s.bullet, ")")
}

// asList returns the style to start a new list in.
func (s entryStyle) asList() entryStyle {
	if s.columns > 0 {
		s.columns, s.bullet, s.separator = 0, "- ", " — "
	}
	return s
}

// entry is what a line of the index says of a note.
type entry struct {
	note        *memory.File
	title, hook string
}

func (e *Editor) entryFor(note *memory.File) entry {
	if lead := e.leads[note.Path]; lead != "" {
		return entry{note, lead, strings.TrimPrefix(note.WholeValue("description"), lead+" — ")}
	}
	if hasSecretInHeadline(note) {
		return entry{note: note, title: note.Stem()}
	}
	return entry{note, withoutOpaque(note.Title()), withoutOpaque(note.WholeValue("description"))}
}

// write returns a note's entry in the index or a hub, with a hook cut to keep the line within length.
// A numbered entry still lacks its number.
func (s entryStyle) write(folder *memory.Folder, in *memory.File, e entry, length int) string {
	const shortestHook = 50
	link, hook := s.link(folder, in, e), e.hook
	if hook == e.title && s.form == memory.MarkdownLink && s.label == titleLabel {
		hook = ""
	}
	hook = wording.Shorten(hook, max(shortestHook, length-utf8.RuneCountInString(s.bullet+link+s.separator)))
	if strings.Count(hook, "`")%2 == 1 && strings.HasSuffix(hook, "…") {
		hook = strings.TrimSuffix(hook, "…") + "…`"
	}
	hook = inert(hook, false)

	if s.columns > 0 {
		cells := make([]string, s.columns)
		cells[s.columns-1] = hook
		cells[0] = link
		for i := range cells {
			cells[i] = strings.ReplaceAll(cells[i], "|", `\|`)
		}
		return "| " + strings.Join(cells, " | ") + " |"
	}
	if hook == "" {
		return s.bullet + link
	}
	return s.bullet + link + s.separator + hook
}

// withoutOpaque leaves out what could be a secret that nothing labels as one.
func withoutOpaque(text string) string {
	fields := strings.Fields(text)
	for i, field := range fields {
		if secrets.IsOpaque(field) {
			fields[i] = "…"
		}
	}
	return strings.Join(fields, " ")
}

func (s entryStyle) link(folder *memory.Folder, in *memory.File, e entry) string {
	note := e.note
	target := destination(in, note, false)
	if wiki := folder.WikiTarget(in, note); s.form == memory.Wikilink && wiki != "" {
		return s.emphasis + "[[" + wiki + "]]" + reversed(s.emphasis)
	}
	// A bare file name is only sure to be read as this note if it is plain and no other note shares it.
	if s.form == memory.Citation && in.Kind == memory.Index && target == note.Path && !strings.ContainsFunc(target, isOddInName) && folder.WikiTarget(in, note) == note.Stem() {
		return s.emphasis + target + reversed(s.emphasis)
	}
	if s.dotSlash {
		target = "./" + target
	}
	const longestLabel = 70
	label := [...]string{titleLabel: wording.Shorten(e.title, longestLabel), pathLabel: note.Path, stemLabel: note.Stem()}[s.label]
	emphasis := strings.Trim(s.emphasis, "`")
	return fmt.Sprintf("%s[%s](%s)%[1]s", emphasis, inert(wording.OneLine(label), true), target)
}

func isOddInName(r rune) bool {
	return !unicode.IsLower(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
}

func hasSecretInHeadline(note *memory.File) bool {
	return slices.ContainsFunc(note.Secrets, func(secret memory.Secret) bool {
		if !note.Frontmatter.Contains(secret.Start) {
			return len(note.Blocks) > 0 && note.Blocks[0].Kind == memory.Heading && note.Blocks[0].Contains(secret.Start)
		}
		// The field that a secret belongs to is the last one that starts before it.
		key := ""
		for _, field := range note.Frontmatter.Fields {
			if field.KeySpan.Start <= secret.Start {
				key = field.Key
			}
		}
		return key == "name" || key == "description"
	})
}
