package edit

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint/memory"
)

// Move renames a note to another path in the folder. Every link, citation and entry
// follows, in the form that it had; so does a name that was the old stem.
func (e *Editor) Move(note *memory.File, to string) (*Reshaping, error) {
	if note.Err != nil {
		return nil, fmt.Errorf("%s %w", note.Path, note.Err)
	}
	if err := e.checkFree(to, note); err != nil {
		return nil, err
	}
	d := e.begin()
	d.moved[note.Path] = to
	d.changes.Rename(note, to)
	renamed := followStem(d.changes, note, strings.TrimSuffix(path.Base(to), path.Ext(to)))
	future, err := d.changes.apply()
	if err != nil {
		return nil, err
	}
	if future.At(to) == nil {
		return nil, fmt.Errorf("%s would be taken for a conflict copy; choose another name", to)
	}

	r := newRepointing(future)
	inFuture := func(file *memory.File) *memory.File { return future.At(cmp.Or(d.moved[file.Path], file.Path)) }
	// Any link may go astray, since the new name can take the place of another note's.
	for _, file := range e.folder.Targets() {
		from := inFuture(file)
		for i, link := range file.Links {
			if link.To == nil || from == nil || len(from.Links) != len(file.Links) || inFuture(link.To) == nil {
				continue
			}
			if now := from.Links[i]; now.To != inFuture(link.To) || now.Inexact && !link.Inexact || now.Ambiguous && !link.Ambiguous {
				r.point(file, link, from, inFuture(link.To))
			}
		}
	}
	for _, file := range e.referrers(note) {
		for _, link := range file.references {
			if link.Form == memory.Citation || link.Form == memory.TitleCitation && renamed {
				r.point(file.File, link, inFuture(file.File), future.At(to))
			}
		}
	}
	for _, link := range e.folder.Citations(note) {
		if link.TargetSpan != link.Span && path.Dir(to) != path.Dir(note.Path) {
			r.point(note, link, future.At(to), inFuture(link.To))
		}
	}
	r.rebase(note, path.Dir(to))
	r.addTo(d.changes)
	d.say(fmt.Sprintf("Moved %s to %s. %s", note.Path, to, r.summary()))
	if err := cmp.Or(r.err, d.step()); err != nil {
		return nil, err
	}
	if now := d.folder.At(to); !note.NeedsEntry() && !note.Listed && now != nil && now.NeedsEntry() {
		if err := d.list(to); err != nil {
			return nil, err
		}
	}
	return d.finish()
}

// checkFree says why the text of a note cannot go to a new file at a path.
func (e *Editor) checkFree(to string, note *memory.File) error {
	if !memory.IsNoteName(path.Base(to)) || strings.EqualFold(path.Base(to), memory.IndexName) || strings.Contains("/"+to, "/.") ||
		strings.Contains("/"+to, "/node_modules/") || strings.ContainsFunc(to, unicode.IsControl) || strings.Contains(to, `\`) {
		return fmt.Errorf("a file at %s would not be a note", to)
	}
	if to == note.Path {
		return fmt.Errorf("%s is called that already", note.Path)
	}
	if e.publishes(note.Path, to) {
		return fmt.Errorf("git ignores %s, but would not ignore %s", note.Path, to)
	}
	// Two names that differ in letter case are one file on macOS and Windows.
	for _, file := range e.folder.Targets() {
		if file != note && strings.EqualFold(norm.NFC.String(file.Path), norm.NFC.String(to)) {
			return fmt.Errorf("%s exists already", file.Path)
		}
	}
	return nil
}

// followStem changes a name that was the old stem, or the slug that Claude Code makes of it.
func followStem(changes *Changeset, note *memory.File, stem string) (changed bool) {
	field, _ := note.Frontmatter.Field("name")
	name := stem
	if note.Name() != note.Stem() {
		name = slugOf(stem)
	}
	if note.Name() == "" || note.Name() != note.Stem() && note.Name() != slugOf(note.Stem()) || name == note.Name() || name == "" {
		return false
	}
	written := yamlScalar(name)
	if mark := note.Slice(field.ValueSpan)[:1]; written == name && (mark == `"` || mark == "'") && !strings.ContainsAny(name, `"'\`) {
		written = mark + name + mark
	}
	changes.replace(note, field.ValueSpan, written)
	return true
}
