package steps

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Merge appends a note's description and body to another, points its links there, and removes it and its entry.
func (d *Draft) Merge(note, into *memory.File) error {
	switch {
	case note == into:
		return errors.New("a note cannot be merged into itself")
	case slices.ContainsFunc(note.Frontmatter.Faults, func(fault memory.Fault) bool { return fault.Kind != memory.BrokenValue }):
		return fmt.Errorf("the frontmatter of %s is broken; mend it first", note.Path)
	}
	if err := cmp.Or(changeset.Obstacle(note), changeset.CheckAppendable(into)); err != nil {
		return err
	}
	d.NoteMoved(note.Path, into.Path)
	d.Copied(note.Path, into.Path)
	d.Changes.Delete(note)
	future, err := d.Changes.Apply()
	if err != nil {
		return err
	}
	r, target := newRepointing(future), future.At(into.Path)
	for _, file := range d.referrers(note) {
		references, from := file.references, cmp.Or(future.At(file.Path), target)
		// Where the other note has no entry, this one's serves.
		if file.File != note && (file.File == into || into.Listed && !listedOnlyBy(d.Folder, into, note)) {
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
	r.addTo(d.Changes)
	d.Changes.Edit(into, changeset.AppendBlock(into, mergedText(note, into, d.Changes.EditsOf(note))))
	d.Drop(note.Unmasked(note.Frontmatter.Span))
	d.Say(fmt.Sprintf("Merged %s into %s. %s", note.Path, into.Path, r.summary()))
	if err := cmp.Or(r.err, d.Commit()); err != nil {
		return err
	}
	// Two notes may give one label of a link by reference different targets.
	kept := d.Folder.Outgoing(d.Folder.At(into.Path))
	for _, link := range note.Links {
		if to := link.Note(); to != nil && to != note && to != into && !slices.Contains(kept, d.Folder.At(to.Path)) {
			return fmt.Errorf("the link from %s to %s would be lost", note.Path, to.Path)
		}
	}
	return d.Commit()
}

func listedOnlyBy(folder *memory.Folder, note, hub *memory.File) bool {
	return !slices.ContainsFunc(folder.Files, func(file *memory.File) bool {
		return file != hub && file.Kind != memory.Note && slices.ContainsFunc(file.Entries, func(entry memory.Link) bool { return entry.To == note })
	})
}

// bookkeeping holds the fields that say nothing once their note is gone.
var bookkeeping = []string{"name", "description", "type", "metadata", "node_type", "originSessionId", "modified", "pinned"}

// mergedText returns a note's description, any fields of its author's own, and its body, with edits made.
func mergedText(note, into *memory.File, edits []changeset.Edit) string {
	edits = slices.SortedFunc(slices.Values(edits), func(a, b changeset.Edit) int { return a.Span.Start - b.Span.Start })
	edited := func(span memory.Span) string {
		return changeset.Splice(note, span, slices.DeleteFunc(slices.Clone(edits), func(edit changeset.Edit) bool { return !span.Contains(edit.Span.Start) }))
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
	parts = slices.DeleteFunc(append(parts, outline.TrimBlankLines(body)), func(part string) bool { return part == "" })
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
