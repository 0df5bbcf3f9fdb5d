package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// transfer is lines of the index that go, as they are, into one new hub.
type transfer struct {
	title string
	// items are in order. The hub's entry takes the place of the first.
	items []item
	// heading, if set, is written above the hub's entry, since the lines that go include their own.
	heading string
}

// MoveSection moves what stands under a heading of the index, line for line, into a
// hub, and leaves one entry that says what is there.
func (e *Editor) MoveSection(heading string) (*Reshaping, error) {
	index := e.folder.Index
	if err := Obstacle(index); err != nil {
		return nil, err
	}
	chapters := chaptersOf(index)
	i, err := findChapter(index, chapters, heading)
	if err != nil {
		return nil, err
	}
	end := len(index.Text)
	if next := slices.IndexFunc(chapters[i+1:], func(c chapter) bool { return c.heading.Level <= chapters[i].heading.Level }); next >= 0 {
		end = chapters[i+1+next].start
	}
	body := trimmedLines(index, memory.Span{Start: belowHeading(index, chapters[i].heading), End: end})
	if body.Start == body.End {
		return nil, fmt.Errorf("there is nothing under %s", wording.Quote(heading))
	}
	d := e.begin()
	if err := d.transfer([]transfer{{title: titleOf(index, chapters[i]), items: []item{newItem(index, body, memory.Paragraph, memory.Span{})}}}); err != nil {
		return nil, err
	}
	return d.finish()
}

func titleOf(index *memory.File, c chapter) string {
	if index.SharesLineWithSecret(c.heading.Span) {
		return ""
	}
	return tidyLead(plainText(index, c.heading.Span))
}

// findChapter takes a heading as it is written, or else without its case, its number and its emoji.
func findChapter(index *memory.File, chapters []chapter, wanted string) (int, error) {
	wanted = strings.TrimSpace(strings.TrimLeft(wanted, "#"))
	var headings []string
	for _, c := range chapters[1:] {
		headings = append(headings, index.Slice(c.heading.Span))
	}
	for _, plain := range []func(string) string{norm.NFC.String, func(text string) string { return words.Fold(tidyLead(text)) }} {
		var lines []string
		found := 0
		for i, heading := range headings {
			if plain(heading) == plain(wanted) {
				found, lines = i+1, append(lines, strconv.Itoa(index.Position(chapters[i+1].start).Line))
			}
		}
		if len(lines) > 1 {
			return 0, fmt.Errorf("lines %s of the index all have the heading %s; rename one first", wording.Some(lines), wording.Quote(wanted))
		} else if found > 0 {
			return found, nil
		}
	}
	if len(headings) == 0 {
		return 0, errors.New("the index has no headings; hub --fit groups its entries by subject")
	}
	return 0, wording.Unknown("heading", wanted, headings)
}

// transfer makes the hubs in one step, and puts their entries in the place of their lines in the next.
func (d *draft) transfer(transfers []transfer) error {
	index, names := d.folder.Index, newNamer(d.folder)
	paths := make([]string, len(transfers))
	for i := range transfers {
		var source string
		paths[i], source = d.writeHub(&transfers[i], names)
		if d.publishes(index.Path, paths[i]) {
			return fmt.Errorf("git ignores %s, but would not ignore %s", index.Path, paths[i])
		}
		d.changes.Create(paths[i], source)
	}
	if err := d.step(); err != nil {
		return err
	}
	index = d.folder.Index
	style := styleOf(index)
	const mostNamed = 12
	var moved []memory.Span
	for i, t := range transfers {
		hub := d.folder.At(paths[i])
		if hub == nil {
			return fmt.Errorf("%s would be taken for a conflict copy", paths[i])
		}
		d.changes.Edit(index, Edit{t.items[0].Span, d.hubEntry(style, t, hub)})
		lines := 0
		for j, it := range t.items {
			moved, lines = append(moved, it.Span), lines+1+strings.Count(index.Slice(it.Span), "\n")
			if j > 0 {
				d.changes.Edit(index, Edit{Span: withGapBefore(index, it)})
			}
		}
		if i < mostNamed {
			d.say(fmt.Sprintf("Moved %s to %s.", wording.Count(lines, "line"), hub.Path))
		}
	}
	if len(transfers) > mostNamed {
		d.say("Moved others to " + wording.Count(len(transfers)-mostNamed, "more file") + ".")
	}
	d.keepDefinitions(index, moved)
	return d.step()
}

// withGapBefore returns an item with the line end before it, and with the blank line there too if one follows as well.
func withGapBefore(index *memory.File, it item) memory.Span {
	start := index.Line(max(0, it.Start-1)).End * count(it.Start > 0)
	if below := lineAfter(index, it.End); strings.TrimSpace(index.Slice(index.Line(below))) == "" {
		start = endOfText(index, it.Start)
	}
	return memory.Span{Start: start, End: it.End}
}

func (d *draft) keepDefinitions(index *memory.File, moved []memory.Span) {
	slices.SortFunc(moved, func(a, b memory.Span) int { return a.Start - b.Start })
	kept := []memory.Span{{}}
	for _, span := range moved {
		kept[len(kept)-1].End = span.Start
		kept = append(kept, memory.Span{Start: span.End})
	}
	kept[len(kept)-1].End = len(index.Text)
	if definitions := definitionsFor(index, kept); definitions != "" {
		d.changes.Edit(index, Insert(endOfText(index, len(index.Text)), definitions))
	}
}

func (d *draft) hubEntry(style entryStyle, t transfer, hub *memory.File) string {
	index, first := d.folder.Index, t.items[0]
	if first.kind != memory.TableRow {
		style = style.asList()
	} else {
		style.columns = strings.Count(strings.Trim(strings.ReplaceAll(index.Slice(index.Line(first.Start)), `\|`, ""), "| "), "|") + 1
	}
	line := style.write(d.folder, index, entry{hub, t.title, hub.WholeValue("description")}, usualEntryLength)
	if style.columns == 0 && style.numbered() {
		line = "1" + line
	}
	if t.heading != "" {
		line = t.heading + index.Newline() + line
	}
	return line
}

func notesOf(items []item) []*memory.File {
	var notes []*memory.File
	for _, it := range items {
		notes = append(notes, it.notes...)
	}
	return notes
}

// writeHub returns the path and the content of a transfer's hub, and gives the transfer a title if it lacks one.
func (d *draft) writeHub(t *transfer, names *namer) (path, source string) {
	index, notes, newline := d.folder.Index, notesOf(t.items), d.folder.Index.Newline()
	var body strings.Builder
	var spans []memory.Span
	for i, it := range t.items {
		continues := i > 0 && it.kind == t.items[i-1].kind && it.header == t.items[i-1].header && (it.kind == memory.ListItem || it.kind == memory.TableRow)
		if body.WriteString(newline); !continues {
			body.WriteString(newline)
		}
		if !continues && it.header.End > 0 {
			body.WriteString(index.Unmasked(it.header) + newline)
		}
		body.WriteString(index.Unmasked(it.Span))
		spans = append(spans, it.Span)
	}
	body.WriteString(definitionsFor(index, spans) + newline)

	t.title = cmp.Or(t.title, d.habits().other)
	// Each note is named by its own title in words, since its stem would be an entry.
	var titles []string
	for _, note := range notes[:min(len(notes), largestHub)] {
		titles = append(titles, wording.Shorten(strings.NewReplacer("_", " ", ".md", "", ",", "", "`", "").Replace(memory.WithoutTypePrefix(d.entryFor(note).title)), 40))
	}
	description := fmt.Sprintf("%d %s: %s", len(notes), d.habits().notes, strings.Join(titles, ", "))
	parts, spare := append([]string{"hub"}, keywords(t.title, 5)...), keywords(strings.Join(titles, " "), 8)
	if len(notes) == 0 {
		description, parts = cmp.Or(summarize(index, t.items[0].Span).description(), t.title), parts[1:]
	}
	name := names.name(parts, spare)
	path = strings.ReplaceAll(name, "-", d.habits().separator) + ".md"
	if len(notes) > 0 && (d.habits().namesHubsAsIndexes || !readsAsHub(index, spans)) {
		path = "MEMORY-" + strings.TrimPrefix(name, "hub-") + ".md"
	}
	model := index
	if len(notes) > 0 {
		model = notes[0]
	}
	description = strings.NewReplacer("[", "", "]", "").Replace(wording.Shorten(description, usualEntryLength))
	return path, d.frontmatterLike(model, name, description, "reference", newline) + "# " + t.title + body.String()
}

// readsAsHub reports whether lines would list their notes from any file. Others need a file named as a second index.
func readsAsHub(index *memory.File, spans []memory.Span) bool {
	const enough = 5
	leading, blocks := 0, 0
	for _, span := range spans {
		for _, entry := range index.EntriesIn(span) {
			if !entry.InList {
				return false
			}
			leading += count(entry.Leads && entry.Form != memory.Citation)
		}
		for _, block := range index.Blocks[index.BlockAt(span.Start):index.BlockAt(span.End)] {
			if cue, _ := cues.Leading(index.Slice(block.Span)); cue.Has(cues.Related) && len(index.EntriesIn(block.Span)) == 0 {
				return false
			}
			blocks += count(block.Kind != memory.Heading && block.Kind != memory.TableHeader)
		}
	}
	return leading >= enough || leading == blocks
}
