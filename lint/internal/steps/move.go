package steps

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// Move renames a note to another path in the folder. Every link, citation and entry
// follows, in the form that it had; so does a name that was the old stem.
func (d *Draft) Move(note *memory.File, to string) error {
	if note.Err != nil {
		return fmt.Errorf("%s %w", note.Path, note.Err)
	}
	if err := d.checkFree(to, note); err != nil {
		return err
	}
	d.NoteMoved(note.Path, to)
	d.Renamed(note.Path, to)
	d.Changes.Rename(note, to)
	renamed := followStem(d.Changes, note, strings.TrimSuffix(path.Base(to), path.Ext(to)))
	future, err := d.Changes.Apply()
	if err != nil {
		return err
	}

	r := newRepointing(future)
	inFuture := func(file *memory.File) *memory.File {
		if file == note {
			return future.At(to)
		}
		return future.At(file.Path)
	}
	// Any link may go astray, since the new name can take the place of another note's.
	for _, file := range d.Folder.Targets() {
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
	for _, file := range d.referrers(note) {
		for _, link := range file.references {
			if link.Form == memory.Citation || link.Form == memory.TitleCitation && renamed {
				r.point(file.File, link, inFuture(file.File), future.At(to))
			}
		}
	}
	for _, link := range d.Folder.Citations(note) {
		if link.TargetSpan != link.Span && path.Dir(to) != path.Dir(note.Path) {
			r.point(note, link, future.At(to), inFuture(link.To))
		}
	}
	r.rebase(note, path.Dir(to))
	r.addTo(d.Changes)
	d.Say(fmt.Sprintf("Moved %s to %s. %s", note.Path, to, r.summary()))
	if err := cmp.Or(r.err, d.Commit()); err != nil {
		return err
	}
	if now := d.Folder.At(to); !note.NeedsEntry() && !note.Listed && now != nil && now.NeedsEntry() {
		if err := d.List(to); err != nil {
			return err
		}
	}
	return d.Commit()
}

// checkFree says why the text of a note cannot go to a new file at a path.
func (d *Draft) checkFree(to string, note *memory.File) error {
	if !memory.IsNoteName(path.Base(to)) || strings.EqualFold(path.Base(to), memory.IndexName) || strings.Contains("/"+to, "/.") ||
		strings.Contains("/"+to, "/node_modules/") || strings.ContainsFunc(to, unicode.IsControl) || strings.Contains(to, `\`) {
		return fmt.Errorf("a file at %s would not be a note", to)
	}
	if to == note.Path {
		return fmt.Errorf("%s is called that already", note.Path)
	}

	// Two names that differ in letter case are one file on macOS and Windows.
	for _, file := range d.Folder.Targets() {
		if file != note && strings.EqualFold(norm.NFC.String(file.Path), norm.NFC.String(to)) {
			return fmt.Errorf("%s exists already", file.Path)
		}
	}
	return nil
}

// followStem changes a name that was the old stem, or the slug that Claude Code makes of it.
func followStem(changes *changeset.Set, note *memory.File, stem string) (changed bool) {
	field, _ := note.Frontmatter.Field("name")
	name := stem
	if note.Name() != note.Stem() {
		name = writing.SlugOf(stem)
	}
	if note.Name() == "" || note.Name() != note.Stem() && note.Name() != writing.SlugOf(note.Stem()) || name == note.Name() || name == "" {
		return false
	}
	written := writing.YamlScalar(name)
	if mark := note.Slice(field.ValueSpan)[:1]; written == name && (mark == `"` || mark == "'") && !strings.ContainsAny(name, `"'\`) {
		written = mark + name + mark
	}
	changes.Replace(note, field.ValueSpan, written)
	return true
}

// moveTo takes a path, a directory, or a bare name in the note's own directory.
func (d *Draft) moveTo(note *memory.File, given string) error {
	given = strings.ReplaceAll(given, `\`, "/")
	to, extension := path.Clean(given), strings.ToLower(path.Ext(given))
	switch {
	case given == "":
		return errors.New("the new name is empty")
	case !filepath.IsLocal(to):
		return fmt.Errorf("%s leaves the folder", given)
	case strings.HasSuffix(given, "/") || d.Folder.HasDirectory(to):
		return d.Move(note, path.Join(to, path.Base(note.Path)))
	case extension == ".txt" || extension == ".markdown":
		return fmt.Errorf("%s would not be a note; did you mean %s.md?", to, to[:len(to)-len(extension)])
	case !strings.Contains(given, "/"):
		to = path.Join(path.Dir(note.Path), to)
	}
	if extension != ".md" {
		to += ".md"
	}
	return d.Move(note, to)
}
