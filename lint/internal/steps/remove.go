package steps

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Remove deletes notes and their entries. It refuses while other notes link to them,
// unless unlink is set, which leaves those links as plain text.
func (builder *Builder) Remove(unlink bool, notes ...*memory.File) error {
	newPaths := map[string]string{}
	for _, note := range notes {
		if note.Err != nil {
			return fmt.Errorf("%s %w, so undo could not bring it back", note.Path, note.Err)
		}
		builder.Pending.Delete(note)
		builder.Drop(note.Source())
		newPaths[note.Path] = ""
	}
	builder.NotesMoved(newPaths)
	referrers := slices.DeleteFunc(builder.referrers(notes...), func(file referrer) bool {
		_, isRemoved := newPaths[file.Path]
		return isRemoved
	})
	var linking, stumps []string
	var taken []takenEntry
	for i := range referrers {
		file := &referrers[i]
		taken = append(taken, builder.takeEntries(file, false)...)
		isLink := func(link memory.Link) bool { return !outline.IsEntry(file.File, link) }
		if file.Kind != memory.Index && slices.ContainsFunc(slices.Concat(file.references, file.mentions), isLink) {
			linking = append(linking, file.Path)
		}
		for _, link := range file.references {
			builder.unlink(file.File, link)
			if !isLink(link) && len(stumps) < mostStumps {
				stumps = append(stumps, builder.placeOf(file.File, link.Start))
			}
			if staysAsWritten(file.File, link) {
				file.mentions = append(file.mentions, link)
			}
		}
		builder.removeDefinitions(*file)
	}
	names := wording.Some(slices.Sorted(maps.Keys(newPaths)))
	if len(linking) > 0 && !unlink {
		return fmt.Errorf("%s is linked from %s; --unlink leaves those links as plain text", names,
			wording.Some(linking))
	}
	builder.Say(fmt.Sprintf("Removed %s and %s.", names, wording.Count(len(taken), "entry")))
	if len(linking) > 0 {
		builder.Say("The links in " + wording.Some(linking) + " are plain text now.")
	}
	if stumps != nil {
		builder.Say("An entry that has other text was kept, as plain text: " +
			strings.Join(slices.Compact(stumps), ", "))
	}
	builder.sayLeft(referrers)
	err := builder.Commit()
	if err != nil {
		return err
	}
	return builder.tendHubs(listingsOf(taken)...)
}

const mostStumps = 50

// staysAsWritten reports whether a reference has no plainer form: a citation, or a path in HTML.
func staysAsWritten(file *memory.File, link memory.Link) bool {
	isDefinition := slices.ContainsFunc(file.Definitions, func(definition memory.Link) bool {
		return definition.Contains(link.Start)
	})
	return link.Form > memory.Wikilink || link.Span == link.TargetSpan && !isDefinition
}

// unlink replaces a link or an embed with its label.
func (builder *Builder) unlink(file *memory.File, link memory.Link) {
	if link.Span == link.TargetSpan || link.Form > memory.Wikilink {
		return
	}
	span := link.Span
	if file.Text[span.Start] == '!' {
		link.Start++
	} else if link.Form == memory.Wikilink && strings.HasSuffix(file.Text[:span.Start], "!") {
		span.Start--
	}
	builder.Pending.Replace(file, span, file.Unmasked(outline.LabelOf(file, link)))
}

// removeDefinitions removes the link definitions that point to the removed note.
func (builder *Builder) removeDefinitions(file referrer) {
	var lines []memory.Span
	for _, definition := range outline.Definitions(file.File) {
		usesDefinition := func(link memory.Link) bool {
			return link.TargetSpan == definition.Target
		}
		if slices.ContainsFunc(file.references, usesDefinition) {
			lines = append(lines, definition.Lines)
		}
	}
	builder.RemoveLines(file.File, lines)
}

// RemoveLines takes runs of whole lines, which are in order, out of a file.
func (builder *Builder) RemoveLines(file *memory.File, lines []memory.Span) {
	for i := 0; i < len(lines); i++ {
		run := lines[i]
		for ; i+1 < len(lines) && strings.TrimSpace(file.Text[run.End:lines[i+1].Start]) == ""; i++ {
			run.End = lines[i+1].End
		}
		builder.Pending.Replace(file, outline.Removal(file, run), "")
	}
}
