package steps

import (
	"regexp"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// addToHub writes the entries of notes into the hub at a path, which it creates if need be.
func (builder *Builder) addToHub(hubPath, description string, notes []*memory.File) {
	hub := builder.Folder.At(hubPath)
	plain, sections := builder.linesForHub(hubPath, notes)
	if hub == nil {
		if description == "" {
			description = builder.DescribeHub(notes)
			builder.Rewordings = append(builder.Rewordings, plan.Set{Note: hubPath, Description: description})
		}
		newline := builder.Folder.Index.Newline()
		name := writing.SlugOf(strings.TrimSuffix(hubPath, ".md"))
		body := outline.WithNewline(strings.TrimSpace(plain+"\n\n"+sections)+"\n", newline)
		builder.Pending.Create(hubPath, builder.FrontmatterLike(notes[0], name, description, "reference", newline)+body)
		return
	}
	end, hasList := endOfEntries(hub)
	if hasList && plain != "" {
		builder.Pending.Edit(hub, changeset.Insert(end, outline.WithNewline("\n"+plain, hub.Newline())))
		plain = ""
	}
	builder.Pending.Edit(hub, changeset.AppendBlock(hub, strings.TrimSpace(plain+"\n\n"+sections)))
}

// endOfEntries returns where a new list item goes in a hub. It reports false if the hub has no list of entries.
func endOfEntries(hub *memory.File) (int, bool) {
	last := len(hub.Blocks) - 1
	if last >= 0 && hub.Blocks[last].Depth > 0 && len(hub.RelatedLists()) == 0 {
		return outline.ItemEnd(hub, last), true
	}
	for _, entry := range hub.Entries {
		if entry.InList && !isInTable(hub, entry.Start) {
			return outline.ItemEnd(hub, hub.BlockAt(entry.Start)), true
		}
	}
	return 0, false
}

// linesForHub returns the list items for the notes that a hub lacks. An entry whose heading must go with it
// is in sections, under that heading. The rest are in plain.
func (builder *Builder) linesForHub(hubPath string, notes []*memory.File) (plain, sections string) {
	hub := builder.Folder.At(hubPath)
	headingOf := builder.headingsToCarry(notes, hub == nil || !hub.Listed)
	linesUnder := map[string][]string{}
	var headings []string
	for _, note := range notes {
		if hub != nil && slices.Contains(leadingNotes(hub), note) {
			continue
		}
		heading := headingOf[note]
		if heading != "" && linesUnder[heading] == nil {
			headings = append(headings, heading)
		}
		linesUnder[heading] = append(linesUnder[heading], "- "+builder.lineForHub(note, hubPath))
	}
	var parts []string
	for _, heading := range headings {
		parts = append(parts, "## "+heading, strings.Join(linesUnder[heading], "\n"))
	}
	return strings.Join(linesUnder[""], "\n"), strings.Join(parts, "\n\n")
}

// headingsToCarry returns the index headings that must be copied to the hub with some notes' entries. These are
// headings that affect the entries' meaning, or that would be left empty. The first note's heading is not left empty if
// a new hub's entry takes its place.
func (builder *Builder) headingsToCarry(notes []*memory.File, isNewHub bool) map[*memory.File]string {
	index := builder.Folder.Index
	title, _ := outline.Title(index)
	headings := map[*memory.File]string{}
	for _, chapter := range outline.Chapters(index)[1:] {
		var leaving []*memory.File
		isEmptied := chapter.Heading != title
		for _, item := range chapter.Items {
			leaves := len(item.Notes) > 0 && slices.Contains(notes, item.Notes[0])
			if leaves {
				leaving = append(leaving, item.Notes[0])
			}
			isEmptied = isEmptied && leaves && (!isNewHub || item.Notes[0] != notes[0])
		}
		text := index.Slice(chapter.Heading.Span)
		if (isEmptied || changesMeaning(text)) && !index.SharesLineWithSecret(chapter.Heading.Span) {
			for _, note := range leaving {
				headings[note] = text
			}
		}
	}
	return headings
}

// changesMeaning reports whether entries would read differently without a heading, such as "Never" or "No longer true".
func changesMeaning(heading string) bool {
	return cues.HasWarning(heading) || cues.In(heading, cues.Negation|cues.Banner|cues.Removed)
}

// lineForHub returns a note's existing entry as a list item that starts with a link, since only
// such lines count as a hub's entries.
func (builder *Builder) lineForHub(note *memory.File, hubPath string) string {
	entry := builder.EntryFor(note)
	for _, file := range append([]*memory.File{builder.Folder.Index}, builder.Folder.Notes...) {
		for _, link := range file.Entries {
			if link.To != note || file.Kind == memory.Note {
				continue
			}
			item, isOwn := ownItem(file, link, true)
			if !isOwn {
				continue
			}
			builder.Copied(file.Path, hubPath)
			block := file.Blocks[file.BlockAt(link.Start)]
			isPlainItem := block.Kind == memory.ListItem && item.End == file.Line(block.End).End
			if isPlainItem && link.Leads && link.Form != memory.Citation {
				return outline.WithNewline(builder.TextFor(file, item, hubPath), "\n")
			}
			said := builder.wordsOfEntries([]takenEntry{{file, link, item}}, hubPath, "")
			summary := wording.OneLine(subItem.ReplaceAllString(strings.Join(said, ""), "; "))
			return strings.TrimSuffix(entry.PlainLine(hubPath, false)+" — "+summary, " — ")
		}
	}
	builder.Copied(note.Path, hubPath)
	return entry.PlainLine(hubPath, true)
}

// subItem matches the line break and the bullet before a nested list item.
var subItem = regexp.MustCompile(`\s*\n\s*([-*+]|\d+[.)]) `)
