package hubs

import (
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// dropBlankLines removes blank lines that do not affect how the index renders, one kind at a
// time, until there is enough room.
func (m *mover) dropBlankLines() error {
	before := m.Folder.Budget().Lines
	for _, isIdle := range []func(above, below memory.Block) bool{
		func(memory.Block, memory.Block) bool { return false },
		func(above, below memory.Block) bool {
			return above.Depth > 0 && below.Kind == memory.ListItem && above.Ordered == below.Ordered
		},
		func(above, below memory.Block) bool {
			return above.Kind == memory.Heading && !below.IsCode() && below.Kind != memory.TableHeader
		},
		func(above, below memory.Block) bool {
			return below.Kind == memory.Heading ||
				above.Kind == memory.Paragraph && below.Kind == memory.ListItem && !below.Ordered
		},
	} {
		index := m.Folder.Index
		for i := 1; i < len(index.Blocks); i++ {
			above := index.Blocks[i-1]
			below := index.Blocks[i]
			end := index.Line(below.Start).Start
			gap := memory.Span{Start: min(end, outline.LineAfter(index, above.End)), End: end}
			// Without a blank line above it, a setext heading would include the previous line.
			isUnderlined := below.Kind == memory.Heading && below.Start == end
			keepsOne := !isIdle(above, below) || above.Quoted || below.Quoted || isUnderlined
			if keepsOne {
				gap.Start = min(end, outline.LineAfter(index, gap.Start))
			}
			if gap.Start < gap.End && strings.TrimSpace(index.Text[index.Line(above.End).End:end]) == "" &&
				!index.InFence(gap.Start) {
				m.Pending.Edit(index, changeset.Edit{Span: gap})
			}
		}
		if err := m.Commit(); err != nil {
			return err
		}
		if !m.excess().isNeeded() {
			break
		}
	}
	dropped := before - m.Folder.Budget().Lines
	if dropped > 0 {
		m.Say("Took out " + wording.Count(dropped, "blank line") + ".")
	}
	return nil
}

// dropRepeatedLines removes a repeated entry anywhere in the index. Other lines are removed only if repeated within one
// list, since they may mean something else in another.
func (m *mover) dropRepeatedLines() error {
	type line struct {
		list int
		text string
	}
	index := m.Folder.Index
	seen := map[line]bool{}
	var repeated []memory.Span
	for _, chapter := range outline.Chapters(index) {
		list := chapter.Start + 1
		for _, it := range chapter.Items {
			if it.Kind != memory.ListItem && it.Kind != memory.TableRow {
				list = it.Start + 1
			}
			key := line{text: index.Unmasked(it.Span)}
			if len(it.Notes) == 0 {
				key.list = list
			}
			if seen[key] {
				repeated = append(repeated, it.Span)
			}
			seen[key] = true
		}
	}
	if repeated != nil {
		m.RemoveLines(index, repeated)
		m.Say("Took out " + wording.Count(len(repeated), "line") + " that stood twice.")
	}
	return m.Commit()
}

func (m *mover) dropRetiredEntries() error {
	var paths []string
	for _, entry := range m.Folder.Index.Entries {
		// Keep the entry of a retired hub, since it may be the only way to some live notes.
		note := entry.To
		isRetiredNote := note.Retired() && note.Kind == memory.Note
		if isRetiredNote && entry.Leads && m.mayTakeWords(note) && !slices.Contains(paths, note.Path) {
			paths = append(paths, note.Path)
		}
	}
	if paths == nil {
		return nil
	}
	m.Say("Took out the entries of " + wording.Count(len(paths), "retired note") + ".")
	_, err := m.TakeOutOfIndex(paths...)
	return err
}

func (m *mover) mayTakeWords(note *memory.File) bool {
	isWritable := m.Writable == nil || m.Writable(note.Path) == nil
	return isWritable && !note.Excluded && changeset.Obstacle(note) == nil &&
		m.MayCopy(m.Folder.Index.Path, note.Path) == nil
}
