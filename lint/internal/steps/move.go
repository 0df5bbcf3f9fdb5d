package steps

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// Move renames a note within the folder. Links, entries and unambiguous citations are updated in their original form.
// So is a name field that matched the old stem.
func (builder *Builder) Move(note *memory.File, to string) error {
	return builder.moveAll([]*memory.File{note}, map[string]string{note.Path: to}, func(repointed string) {
		builder.Say(fmt.Sprintf("Moved %s to %s. %s", note.Path, to, repointed))
	})
}

// moveAll renames notes as newPaths says. It calls announce with a sentence about the updated
// links before it describes anything else.
func (builder *Builder) moveAll(
	notes []*memory.File, newPaths map[string]string, announce func(repointed string),
) error {
	var wereListed []string
	for _, note := range notes {
		to := newPaths[note.Path]
		err := builder.checkFree(to, note)
		if err != nil {
			return err
		}
		builder.Renamed(note.Path, to)
		builder.Pending.Rename(note, to)
		followStem(builder.Pending, note, strings.TrimSuffix(path.Base(to), path.Ext(to)))
		if !note.NeedsEntry() {
			wereListed = append(wereListed, to)
		}
	}
	builder.NotesMoved(newPaths)
	future, err := builder.Pending.Apply()
	if err != nil {
		return err
	}
	inFuture := func(file *memory.File) *memory.File { return future.At(cmp.Or(newPaths[file.Path], file.Path)) }
	r := newRepointing(future)
	referrers := builder.referrers(notes...)
	// Check every file's links, since the new name may capture links that were meant for another note.
	for _, file := range builder.Folder.Targets() {
		r.mendStrayLinks(file, inFuture)
	}
	for i := range referrers {
		r.followCitations(&referrers[i], inFuture)
	}
	for _, note := range notes {
		builder.followOwnPaths(r, note, inFuture)
	}
	if r.err != nil {
		return r.err
	}
	r.addTo(builder.Pending)
	announce(r.summary())
	builder.sayLeft(referrers)
	err = builder.Commit()
	if err != nil {
		return err
	}
	return builder.makeUpForMentions(referrers, newPaths, wereListed)
}

// followCitations updates a file's references other than ordinary links, and stops reporting
// mentions that are still correct.
func (r *repointing) followCitations(file *referrer, inFuture func(*memory.File) *memory.File) {
	stillHolds := func(link memory.Link) bool {
		moved := inFuture(link.To)
		citesStem := link.Form == memory.Citation && link.TargetSpan == link.Span
		return link.Form == memory.TitleCitation && moved.Name() == link.To.Name() ||
			citesStem && moved.Stem() == link.To.Stem()
	}
	for _, link := range file.references {
		if !stillHolds(link) && len(file.LinksIn(link.Span)) == 0 {
			r.point(file.File, link, inFuture(file.File), inFuture(link.To))
		}
	}
	file.mentions = slices.DeleteFunc(file.mentions, stillHolds)
}

// followOwnPaths keeps the relative paths in a note correct when it moves to another directory.
func (builder *Builder) followOwnPaths(r *repointing, note *memory.File, inFuture func(*memory.File) *memory.File) {
	moved := inFuture(note)
	if path.Dir(moved.Path) == path.Dir(note.Path) {
		return
	}
	for _, link := range builder.Folder.Citations(note) {
		if link.TargetSpan != link.Span {
			r.point(note, link, moved, inFuture(link.To))
		}
	}
	r.rebase(note, path.Dir(moved.Path))
}

// mendStrayLinks rewrites each link that would otherwise resolve to a different note, or become inexact or ambiguous.
func (r *repointing) mendStrayLinks(file *memory.File, inFuture func(*memory.File) *memory.File) {
	if len(file.Links) == 0 {
		return
	}
	from := inFuture(file)
	if from == nil || len(from.Links) != len(file.Links) {
		return
	}
	for i, link := range file.Links {
		now := from.Links[i]
		isAsSure := now.Inexact == link.Inexact && now.Ambiguous == link.Ambiguous
		if link.To == nil || isAsSure && now.To != nil && now.To.Path == link.To.Path {
			continue
		}
		to := inFuture(link.To)
		if to != nil && strays(link, now, to) {
			r.point(file, link, from, to)
		}
	}
}

// strays reports whether a link no longer resolves to the note to, or has become inexact or ambiguous.
func strays(was, now memory.Link, to *memory.File) bool {
	lessSure := now.Inexact && !was.Inexact || now.Ambiguous && !was.Ambiguous
	return now.To != to || lessSure
}

// checkFree returns an error if a note cannot be moved to the path to.
func (builder *Builder) checkFree(to string, note *memory.File) error {
	isSkipped := strings.Contains("/"+to, "/.") || strings.Contains("/"+to, "/node_modules/")
	name := path.Base(to)
	switch {
	case !memory.IsNoteName(name), strings.EqualFold(name, memory.IndexName), isSkipped,
		strings.ContainsFunc(to, unicode.IsControl):
		return fmt.Errorf("a file at %s would not be a note", to)
	case to == note.Path:
		return fmt.Errorf("%s is called that already", note.Path)
	}
	return nil
}

// followStem changes a name that was the old stem, or the slug that Claude Code makes of it.
func followStem(changes *changeset.Set, note *memory.File, stem string) {
	field, _ := note.Frontmatter.Field("name")
	name := stem
	if note.Name() != note.Stem() {
		name = writing.SlugOf(stem)
	}
	wasStem := note.Name() != "" && (note.Name() == note.Stem() || note.Name() == writing.SlugOf(note.Stem()))
	if !wasStem || name == note.Name() || name == "" {
		return
	}
	if strings.Contains(name, "---") {
		name = writing.SlugOf(name)
	}
	written := writing.YamlScalar(name)
	mark := note.Slice(field.ValueSpan)[:1]
	if written == name && (mark == `"` || mark == "'") && !strings.ContainsAny(name, `"'\`) {
		written = mark + name + mark
	}
	changes.Replace(note, field.ValueSpan, written)
}

// moveTo moves a note to given, which is a path, a directory, or a bare name in the note's own directory.
func (builder *Builder) moveTo(note *memory.File, given string) error {
	to, err := builder.destination(note, given)
	if err == nil {
		err = builder.Move(note, to)
	}
	if err == nil && note.Listed && !note.Retired() && builder.Folder.At(to).Retired() {
		builder.Say("Its entries stay. To take them out too, use retire.")
	}
	return err
}

func (builder *Builder) destination(note *memory.File, given string) (string, error) {
	given = strings.ReplaceAll(given, `\`, "/")
	to := path.Clean(given)
	extension := strings.ToLower(path.Ext(given))
	switch {
	case given == "":
		return "", errors.New("the new name is empty")
	case !filepath.IsLocal(to):
		return "", fmt.Errorf("%s leaves the folder", given)
	case strings.HasSuffix(given, "/") || builder.Folder.HasDirectory(to):
		return path.Join(to, path.Base(note.Path)), nil
	case extension == ".txt" || extension == ".markdown":
		return "", fmt.Errorf("%s would not be a note; did you mean %s.md?", to, to[:len(to)-len(extension)])
	case !strings.Contains(given, "/"):
		to = path.Join(path.Dir(note.Path), to)
	}
	if extension != ".md" {
		to += ".md"
	}
	return to, nil
}
