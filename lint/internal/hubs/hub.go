package hubs

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/gate"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/steps"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// transfer is a set of index lines that move unchanged into one new hub.
type transfer struct {
	title string
	// items are the lines to move. The hub's entry replaces the first of them.
	items []outline.Item
	// heading, if set, is written above the hub's entry, because the moved lines include their own headings.
	heading string
	// isDivisible is set if the first items may move without the rest. Such transfers are used in order.
	isDivisible bool
	// path and description are generated, unless the user gave them.
	path, description string
}

// Hub carries out a hub step: it moves a section of the index, or the entries of some notes, into a hub.
func Hub(builder *steps.Builder, step plan.Hub) error {
	if step.Section != "" {
		return moveSection(builder, step)
	}
	index := builder.Folder.Index
	err := builder.FillHub(step)
	if err != nil {
		return err
	}
	return builder.DropEmptiedHeadings(index)
}

// moveSection moves what stands under a heading of the index, line for line, into a
// hub, and leaves one entry that says what is there.
func moveSection(builder *steps.Builder, step plan.Hub) error {
	m := &mover{Builder: builder, origin: builder.Lister}
	heading := step.Section
	path := ""
	if len(step.Notes) > 0 {
		return errors.New("a hub takes either a section or some notes")
	}
	if err := steps.CheckWords(step.Description); err != nil {
		return err
	}
	if step.Name != "" {
		var err error
		path, err = steps.NewHubPath(step.Name)
		if err != nil {
			return err
		}
	}
	index := m.Folder.Index
	if err := changeset.Obstacle(index); err != nil {
		return err
	}
	chapters := outline.Chapters(index)
	i, err := findChapter(index, chapters, heading)
	if err != nil {
		return err
	}
	end := len(index.Text)
	next := slices.IndexFunc(chapters[i+1:], func(c outline.Chapter) bool {
		return c.Heading.Level <= chapters[i].Heading.Level
	})
	if next >= 0 {
		end = chapters[i+1+next].Start
	}
	body := outline.TrimmedLines(index, memory.Span{Start: outline.BelowHeading(index, chapters[i].Heading), End: end})
	if body.Start == body.End {
		return fmt.Errorf("there is nothing under %s", wording.Quote(heading))
	}
	if err := m.transfer([]transfer{
		{
			path:        path,
			description: step.Description,
			title:       titleOf(index, chapters[i]),
			items:       []outline.Item{outline.NewItem(index, body, memory.Paragraph, memory.Span{})},
		},
	}); err != nil {
		return err
	}
	return m.Commit()
}

func titleOf(index *memory.File, c outline.Chapter) string {
	if index.SharesLineWithSecret(c.Heading.Span) {
		return ""
	}
	return writing.TidyLead(writing.PlainText(index, c.Heading.Span))
}

// findChapter finds the section with a given heading. It tries an exact match, then one that
// ignores case, numbering and emoji.
func findChapter(index *memory.File, chapters []outline.Chapter, wanted string) (int, error) {
	wanted = strings.TrimSpace(strings.TrimLeft(wanted, "#"))
	var headings []string
	for _, c := range chapters[1:] {
		headings = append(headings, index.Slice(c.Heading.Span))
	}
	for _, plain := range []func(string) string{norm.NFC.String, func(text string) string {
		return words.Fold(writing.TidyLead(text))
	}} {
		var lines []string
		found := 0
		for i, heading := range headings {
			if plain(heading) == plain(wanted) {
				found = i + 1
				lines = append(lines, strconv.Itoa(index.Position(chapters[i+1].Start).Line))
			}
		}
		if len(lines) > 1 {
			return 0, fmt.Errorf("lines %s of the index all have the heading %s; rename one first", wording.Some(lines),
				wording.Quote(wanted))
		}
		if found > 0 {
			return found, nil
		}
	}
	if len(headings) == 0 {
		return 0, errors.New("the index has no headings; hub --fit groups its entries by subject")
	}
	return 0, wording.Unknown("heading", wanted, headings)
}

// transfer creates the hubs, commits, and then replaces the moved lines with the hubs' entries.
func (m *mover) transfer(transfers []transfer) error {
	index := m.Folder.Index
	names := writing.NewNamer(m.Folder)
	paths := make([]string, len(transfers))
	for i := range transfers {
		slices.SortFunc(transfers[i].items, func(a, b outline.Item) int { return a.Start - b.Start })
		var source string
		paths[i], source = m.writeHub(&transfers[i], names)
		m.Copied(index.Path, paths[i])
		m.Pending.Create(paths[i], source)
		m.Excused[paths[i]] = gate.MayBeUnlinked
	}
	if err := m.Commit(); err != nil {
		return err
	}
	index = m.Folder.Index
	style := writing.StyleOf(index)

	var moved []memory.Span
	for i, t := range transfers {
		hub := m.Folder.At(paths[i])

		m.Pending.Edit(index, changeset.Edit{Span: t.items[0].Span, Text: m.hubEntry(style, t, hub)})
		lines := 0
		for j, it := range t.items {
			moved = append(moved, it.Span)
			lines = lines + 1 + strings.Count(index.Slice(it.Span), "\n")
			if j > 0 {
				m.Pending.Edit(index, changeset.Edit{Span: withGapBefore(index, it)})
			}
		}
		m.Say(fmt.Sprintf("Moved %s to %s.", wording.Count(lines, "line"), hub.Path))
	}

	m.keepDefinitions(index, moved)
	return m.Commit()
}

// withGapBefore extends an item's span over the preceding newline. It also covers a preceding
// blank line if another follows the item.
func withGapBefore(index *memory.File, it outline.Item) memory.Span {
	start := 0
	if it.Start > 0 {
		start = index.Line(it.Start - 1).End
	}
	below := outline.LineAfter(index, it.End)
	if strings.TrimSpace(index.Slice(index.Line(below))) == "" {
		start = outline.EndOfText(index, it.Start)
	}
	return memory.Span{Start: start, End: it.End}
}

func (m *mover) keepDefinitions(index *memory.File, moved []memory.Span) {
	slices.SortFunc(moved, func(a, b memory.Span) int { return a.Start - b.Start })
	kept := []memory.Span{{}}
	for _, span := range moved {
		kept[len(kept)-1].End = span.Start
		kept = append(kept, memory.Span{Start: span.End})
	}
	kept[len(kept)-1].End = len(index.Text)
	definitions := outline.DefinitionsFor(index, kept)
	if definitions != "" {
		m.Pending.Edit(index, changeset.Insert(outline.EndOfText(index, len(index.Text)), definitions))
	}
}

func (m *mover) hubEntry(style writing.EntryStyle, t transfer, hub *memory.File) string {
	index := m.Folder.Index
	first := t.items[0]
	if first.Kind != memory.TableRow {
		style = style.AsList()
	} else {
		style.Columns = strings.Count(strings.Trim(strings.ReplaceAll(index.Slice(index.Line(first.Start)), `\|`, ""),
			"| "), "|") + 1
	}
	line := style.Write(m.Folder, index, writing.EntryText{
		Note:    hub,
		Title:   t.title,
		Summary: hub.WholeValue("description"),
		IsWhole: t.description != "" || len(notesOf(t.items)) > 0,
	}, false)
	if style.Columns == 0 && style.Numbered() {
		line = "1" + line
	}
	if t.heading != "" {
		line = t.heading + index.Newline() + line
	}
	return line
}

func notesOf(items []outline.Item) []*memory.File {
	var notes []*memory.File
	for _, it := range items {
		notes = append(notes, it.Notes...)
	}
	return notes
}
