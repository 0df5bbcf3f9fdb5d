package edit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Merge appends a note's description and body to another, points its links there, and removes it and its entry.
func (e *Editor) Merge(note, into *memory.File) (*Reshaping, error) {
	switch {
	case note == into:
		return nil, errors.New("a note cannot be merged into itself")
	case e.publishes(note.Path, into.Path):
		return nil, fmt.Errorf("git ignores %s, but not %s", note.Path, into.Path)
	case slices.ContainsFunc(note.Frontmatter.Faults, func(fault memory.Fault) bool { return fault.Kind != memory.BrokenValue }):
		return nil, fmt.Errorf("the frontmatter of %s is broken; mend it first", note.Path)
	}
	if err := cmp.Or(Obstacle(note), checkAppendable(into)); err != nil {
		return nil, err
	}
	d := e.begin()
	d.moved[note.Path] = into.Path
	d.changes.Delete(note)
	future, err := d.changes.apply()
	if err != nil {
		return nil, err
	}
	r, target := newRepointing(future), future.At(into.Path)
	for _, file := range e.referrers(note) {
		references, from := file.references, cmp.Or(future.At(file.Path), target)
		// Where the other note has no entry, this one's serves.
		if file.File != note && (file.File == into || into.Listed && !listedOnlyBy(e.folder, into, note)) {
			references, _ = d.removeEntries(file)
		}
		for _, link := range references {
			r.point(file.File, link, from, target)
		}
	}
	for _, link := range note.Links {
		if link.To != nil && link.To != note && path.Dir(note.Path) != path.Dir(into.Path) && future.At(link.To.Path) != nil {
			r.point(note, link, target, future.At(link.To.Path))
		}
	}
	r.rebase(note, path.Dir(into.Path))
	r.addTo(d.changes)
	d.changes.Edit(into, appendBlock(into, mergedText(note, into, d.changes.edits[note])))
	d.dropped = append(d.dropped, note.Unmasked(note.Frontmatter.Span))
	d.say(fmt.Sprintf("Merged %s into %s. %s", note.Path, into.Path, r.summary()))
	if err := cmp.Or(r.err, d.step()); err != nil {
		return nil, err
	}
	// Two notes may give one label of a link by reference different targets.
	kept := d.folder.Outgoing(d.folder.At(into.Path))
	for _, link := range note.Links {
		if to := link.Note(); to != nil && to != note && to != into && !slices.Contains(kept, d.folder.At(to.Path)) {
			return nil, fmt.Errorf("the link from %s to %s would be lost", note.Path, to.Path)
		}
	}
	return d.finish()
}

func listedOnlyBy(folder *memory.Folder, note, hub *memory.File) bool {
	return !slices.ContainsFunc(folder.Files, func(file *memory.File) bool {
		return file != hub && file.Kind != memory.Note && slices.ContainsFunc(file.Entries, func(entry memory.Link) bool { return entry.To == note })
	})
}

// bookkeeping holds the fields that say nothing once their note is gone.
var bookkeeping = []string{"name", "description", "type", "metadata", "node_type", "originSessionId", "modified", "pinned"}

// mergedText returns a note's description, any fields of its author's own, and its body, with edits made.
func mergedText(note, into *memory.File, edits []Edit) string {
	edits = slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return a.Span.Start - b.Span.Start })
	edited := func(span memory.Span) string {
		return splice(note, span, slices.DeleteFunc(slices.Clone(edits), func(edit Edit) bool { return !span.Contains(edit.Span.Start) }))
	}
	var parts []string
	for i, field := range note.Frontmatter.Fields {
		end := note.Line(note.Frontmatter.End - 1).Start
		if i+1 < len(note.Frontmatter.Fields) {
			end = note.Frontmatter.Fields[i+1].KeySpan.Start
		}
		switch key := strings.TrimPrefix(field.Key, "metadata."); {
		case end < field.KeySpan.End:
		case key == "description" && note.WholeValue(field.Key) != into.WholeValue("description"):
			value := strings.TrimLeft(edited(memory.Span{Start: field.KeySpan.End, End: end}), ":： ")
			parts = append(parts, yamlText(value, note.WholeValue(field.Key) != wording.OneLine(field.Value)))
		case !slices.Contains(bookkeeping, key):
			parts = append(parts, wording.OneLine(edited(memory.Span{Start: field.KeySpan.Start, End: end})))
		}
	}
	body := edited(memory.Span{Start: note.Frontmatter.End, End: len(note.Text)})
	parts = slices.DeleteFunc(append(parts, trimBlankLines(body)), func(part string) bool { return part == "" })
	return strings.Join(parts, "\n\n")
}

// yamlText returns what a value says, on one line. One that YAML refuses or would cut is taken as it stands.
func yamlText(written string, cut bool) string {
	var field struct{ Value string }
	if cut || yaml.Unmarshal([]byte("value: "+written), &field) != nil {
		field.Value = written
	}
	return wording.OneLine(field.Value)
}
