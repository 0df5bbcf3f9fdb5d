package steps

import (
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// supersede writes into each note what replaced it, and points the links to it in Related lists at that successor.
// A link in a sentence stays, since the sentence may be about the old note; it is named in the account.
// paths holds the notes being retired, in order. successors has a key for those that have one.
func (builder *Builder) supersede(paths []string, successors map[string]string) error {
	position := map[string]int{}
	var notes []*memory.File
	isSuccessor := map[string]bool{}
	for i, note := range builder.notesAt(paths) {
		position[note.Path] = i + 1
		if successors[note.Path] == "" {
			continue
		}
		other := builder.Folder.At(successors[note.Path])
		if other == nil {
			return fmt.Errorf("%s lists nothing but %s, so it cannot take its place", successors[note.Path], note.Path)
		}
		notes = append(notes, note)
		isSuccessor[other.Path] = true
		notice := "> " + builder.Conventions().ReplacedBy + " " + builder.LinkText(note, other)
		if !strings.Contains(note.Text, notice) {
			builder.AddAtTop(note, notice)
		}
	}
	if len(notes) == 0 {
		return nil
	}
	r := newRepointing(builder.Folder)
	referrers := builder.referrers(notes...)
	var inSentences []string
	for _, file := range referrers {
		if file.Retired() || file.Kind == memory.Index {
			continue
		}
		for _, link := range slices.Concat(file.references, file.mentions) {
			other := builder.Folder.At(successors[link.To.Path])
			isRetiredByThen := position[file.Path] > 0 && position[file.Path] <= position[link.To.Path]
			switch {
			case file.File == other || isRetiredByThen:
			case isRelatedPointer(file.File, link) && !slices.Contains(file.mentions, link):
				r.pointAtSuccessor(file.File, link, other)
			default:
				inSentences = append(inSentences, builder.placeOf(file.File, link.Start))
			}
		}
	}
	if r.err != nil {
		return r.err
	}
	r.addTo(builder.Pending)
	if len(inSentences) > 0 {
		places := strings.Join(slices.Compact(inSentences), ", ")
		builder.Say("These sentences still refer to the retired note; check whether they should: " + places)
	}
	err := builder.Commit()
	if err != nil {
		return err
	}
	return builder.dropRepeatedLinks(isSuccessor, referrers, "")
}

// pointAtSuccessor repoints a link, and drops its anchor unless the successor has that place too.
func (r *repointing) pointAtSuccessor(file *memory.File, link memory.Link, successor *memory.File) {
	r.point(file, link, file, successor)
	anchor, found := outline.AnchorOf(file, link)
	if found && !slices.Contains(outline.Anchors(successor), outline.AnchorKey(file.Slice(anchor))) {
		r.set(file, memory.Span{Start: anchor.Start - len("#"), End: anchor.End}, "")
	}
}

// isRelatedPointer reports whether a link only says "see also": it is in a Related list or field, and no words
// around it judge the note. A link by reference is never one, since a sentence may share its definition.
func isRelatedPointer(file *memory.File, link memory.Link) bool {
	if link.Start < file.Frontmatter.End {
		field := outline.FieldAt(file, link.Start)
		return isRelatedField(field) && !strings.Contains(field.Key, "supersede")
	}
	if !memory.Within(labelledLists(file), link.Start) || !link.Contains(link.TargetSpan.End-1) {
		return false
	}
	noLabel := func(memory.Link) string { return " " }
	line := file.Line(link.Start)
	around := outline.WithLabels(file, line, file.LinksIn(line), noLabel)
	judges := cues.HasWarning(around) || cues.In(around, cues.Negation|cues.Removed|cues.Retired|cues.Past)
	return !judges && (link.Leads || standsApart(file, link))
}
