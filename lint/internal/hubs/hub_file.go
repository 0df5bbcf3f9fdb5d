package hubs

import (
	"cmp"
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/tally"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// writeHub returns the path and the content of a transfer's hub, and gives the transfer a title if it lacks one.
func (m *mover) writeHub(t *transfer, names *writing.Namer) (path, source string) {
	index := m.Folder.Index
	notes := notesOf(t.items)
	newline := m.Folder.Index.Newline()
	var body strings.Builder
	var spans []memory.Span
	for i, it := range t.items {
		isLine := it.Kind == memory.ListItem || it.Kind == memory.TableRow
		continues := isLine && i > 0 && it.Kind == t.items[i-1].Kind && it.Header == t.items[i-1].Header
		body.WriteString(newline)
		if !continues {
			body.WriteString(newline)
		}
		if !continues && it.Header.End > 0 {
			body.WriteString(index.Unmasked(it.Header) + newline)
		}
		body.WriteString(index.Unmasked(it.Span))
		spans = append(spans, it.Span)
	}
	body.WriteString(outline.DefinitionsFor(index, spans) + newline)

	parts := writing.Keywords(t.title, 5)
	if t.title == "" || len(parts) == 0 && len(notes) > 0 {
		var plain string
		plain, parts = m.plainName(notes)
		t.title = cmp.Or(t.title, plain)
	}
	description := cmp.Or(writing.Summarize(index, t.items[0].Span).Description(), t.title)
	if len(notes) > 0 {
		description = m.DescribeHub(notes)
		parts = append([]string{"hub"}, parts...)
	}
	name := names.Name(parts, nil)
	path = strings.ReplaceAll(name, "-", m.Conventions().Separator) + ".md"
	if len(notes) > 0 && (m.Conventions().NamesHubsAsIndexes || !readsAsHub(index, spans)) {
		path = "MEMORY-" + strings.TrimPrefix(name, "hub-") + ".md"
	}
	if t.path == "" {
		m.Rewordings = append(m.Rewordings, plan.Move{Note: path, To: "NAME"})
	} else {
		name = writing.SlugOf(strings.TrimSuffix(t.path, ".md"))
		path = t.path
		if len(notes) > 0 && !readsAsHub(index, spans) {
			path = "MEMORY-" + strings.TrimPrefix(path, "MEMORY-")
		}
	}
	model := index
	if len(notes) > 0 {
		model = notes[0]
	}
	description = cmp.Or(t.description, strings.NewReplacer("[", "", "]", "").Replace(description))
	if t.description == "" {
		m.Rewordings = append(m.Rewordings, plan.Set{Note: path, Description: description})
	}
	return path, m.FrontmatterLike(model, name, description, "reference", newline) + "# " + t.title + body.String()
}

// readsAsHub reports whether the lines would be recognised as a hub under any file name. If not,
// the file must be named MEMORY-*.md.
func readsAsHub(index *memory.File, spans []memory.Span) bool {
	const enough = 5
	leading, blocks := 0, 0
	for _, span := range spans {
		for _, entry := range index.EntriesIn(span) {
			if !entry.InList {
				return false
			}
			if entry.Leads && entry.Form != memory.Citation {
				leading++
			}
		}
		for _, block := range index.Blocks[index.BlockAt(span.Start):index.BlockAt(span.End)] {
			cue, _ := cues.Leading(index.Slice(block.Span))
			if cue.Has(cues.Related) && len(index.EntriesIn(block.Span)) == 0 {
				return false
			}
			if block.Kind != memory.Heading && block.Kind != memory.TableHeader {
				blocks++
			}
		}
	}
	return leading >= enough || leading == blocks
}

// plainName returns a title and name parts for notes with no common subject, from their type and
// the months in which they were written.
func (m *mover) plainName(notes []*memory.File) (title string, parts []string) {
	if len(notes) == 0 {
		return m.Conventions().Other, []string{"other"}
	}
	types := map[string]int{}
	months := []string{}
	for _, note := range notes {
		if note.Kind == memory.Hub {
			types["hub"]++
		} else {
			types[m.TypeOf(note)]++
		}
		month := m.monthOf(note)
		if month != "" {
			months = append(months, month)
		}
	}
	title = m.Conventions().Other
	parts = []string{"other"}
	noteType, count := tally.Commonest(types)
	if noteType == "hub" {
		title = "More hubs"
		parts = []string{"more"}
	} else if slices.Contains(memory.Types(), noteType) && 4*count >= 3*len(notes) {
		title = strings.ToUpper(noteType[:1]) + noteType[1:]
		parts = []string{noteType}
	}
	if m.Conventions().Notes == "notes" && parts[0] != "more" {
		title += " notes"
	}
	if len(months) == 0 {
		return title, parts
	}
	return title + ", " + strings.Join(slices.Compact([]string{slices.Min(months), slices.Max(months)}),
		" – "), append(parts, slices.Min(months))
}

// monthOf returns the month in which a note was last changed, or "" for a note that this change created.
func (m *mover) monthOf(note *memory.File) string {
	was := m.Before.At(note.Path)
	if was != nil && m.Written != nil {
		return m.Written(was).Format("2006-01")
	}
	return ""
}
