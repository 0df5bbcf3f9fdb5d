package steps

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// repointing rewrites references so that they lead to the right notes in the folder as it is going to be.
type repointing struct {
	future *memory.Folder
	edits  map[*memory.File][]changeset.Edit
	made   map[*memory.File]map[memory.Span]bool
	// links and citations count what was rewritten.
	links, citations int
	err              error
}

func newRepointing(future *memory.Folder) *repointing {
	return &repointing{
		future: future,
		edits:  map[*memory.File][]changeset.Edit{},
		made:   map[*memory.File]map[memory.Span]bool{},
	}
}

// set records an edit, unless it was recorded already. Several reference links may share one definition.
func (r *repointing) set(file *memory.File, span memory.Span, text string) bool {
	if r.made[file] == nil {
		r.made[file] = map[memory.Span]bool{}
	}
	if r.made[file][span] || file.Slice(span) == text {
		return false
	}
	if span.Start < file.Frontmatter.End {
		text = r.safeInHeader(file, span, text)
	}
	r.made[file][span] = true
	r.edits[file] = append(r.edits[file], changeset.Edit{Span: span, Text: text})
	return true
}

// point rewrites a reference so that it leads to the note to, keeping its form. from is the
// referring file as it will be after the change.
func (r *repointing) point(file *memory.File, link memory.Link, from, to *memory.File) {
	written := file.Slice(link.TargetSpan)
	old := link.To
	var target string
	longPrefix, isLong := strings.CutSuffix(written, "/"+old.Path)
	switch {
	case link.Form != memory.Wikilink && isLong && path.Join(path.Dir(file.Path), written) != old.Path:
		// A path such as .claude/memory/kiln.md is relative to the project, not to this file, so keep its prefix.
		target = longPrefix + "/" + writing.EscapePath(to.Path, link.Form != memory.MarkdownLink)
	case link.Form == memory.Wikilink && written == old.Name() && written != old.Stem() &&
		r.future.WikilinkLeads(from, to.Name(), to):
		target = to.Name()
	case link.Form == memory.Wikilink:
		target = writing.WikiTargetLike(r.future, from, written, to)
	case link.Form == memory.MarkdownLink:
		target = writing.MarkdownTargetLike(file, link, writing.RelativePath(path.Dir(from.Path), to.Path))
		if link.Span == link.TargetSpan && !strings.EqualFold(path.Ext(written), ".md") {
			target = strings.TrimSuffix(target, ".md")
		}
		r.relabel(file, link, from, to)
	default:
		if r.set(file, link.TargetSpan, r.citationLike(written, link, from, to)) {
			r.citations++
		}
		return
	}
	if target == "" || written == "" {
		r.err = fmt.Errorf("the link on line %d of %s cannot be written to lead to %s", file.Position(link.Start).Line,
			file.Path, to.Path)
	}
	if r.set(file, link.TargetSpan, target) {
		r.links++
	}
}

func (r *repointing) citationLike(written string, link memory.Link, from, to *memory.File) string {
	hasExtension := strings.HasSuffix(strings.ToLower(written), ".md")
	switch {
	case link.TargetSpan != link.Span || len(r.future.Namesakes(memory.Link{Target: to.Path})) > 1:
		return writing.RelativePath(path.Dir(from.Path), to.Path)
	case (link.Form == memory.TitleCitation || written != link.To.Stem() && written == link.To.Name()) &&
		memory.CanCite(to.Name()):
		return to.Name()
	case !hasExtension && (memory.CanCite(to.Stem()) || !memory.CanCite(written)):
		return to.Stem()
	}
	return path.Base(to.Path)
}

// relabel updates a link's label if the label only repeated the old file name.
func (r *repointing) relabel(file *memory.File, link memory.Link, from, to *memory.File) {
	if link.Span == link.TargetSpan {
		r.relabelDefinition(file, link, from, to)
		return
	}
	// Leave the label of a reference link alone, since it may also be the key of its definition.
	if !link.Contains(link.TargetSpan.Start) {
		return
	}
	label := outline.LabelOf(file, link)
	text := file.Slice(label)
	if len(text) > 2 && text[0] == '`' && text[len(text)-1] == '`' {
		label = memory.Span{Start: label.Start + 1, End: label.End - 1}
	}
	switch file.Slice(label) {
	case link.Target:
		r.set(file, label, writing.Inert(writing.RelativePath(path.Dir(from.Path), to.Path), true))
	case path.Base(link.To.Path):
		r.set(file, label, writing.Inert(path.Base(to.Path), true))
	case link.To.Stem():
		r.set(file, label, writing.Inert(to.Stem(), true))
	}
}

// relabelDefinition updates the label of a definition such as "[kiln]: kiln.md", which some
// editors generate for each wikilink.
func (r *repointing) relabelDefinition(file *memory.File, link memory.Link, from, to *memory.File) {
	for _, definition := range outline.Definitions(file) {
		label := file.Slice(definition.Label.Span)
		isForWikilink := slices.ContainsFunc(file.Links, func(other memory.Link) bool {
			return other.Form == memory.Wikilink && other.Target == label
		})
		if definition.Target == link.TargetSpan && isForWikilink {
			r.set(file, definition.Label.Span, cmp.Or(writing.WikiTargetLike(r.future, from, label, to), label))
		}
	}
}

// rebase adjusts a file's relative links to pictures and other non-notes when its text moves to another directory.
func (r *repointing) rebase(file *memory.File, toDir string) {
	fromDir := path.Dir(file.Path)
	if fromDir == toDir {
		return
	}
	for _, link := range slices.Concat(file.Links, outline.UnresolvedLinks(file)) {
		if link.To == nil && link.Form == memory.MarkdownLink && r.future.IsRelative(file, link) {
			target := writing.RelativePath(toDir, path.Join(fromDir, link.Target))
			if strings.HasSuffix(link.Target, "/") {
				target += "/"
			}
			if r.set(file, link.TargetSpan, writing.MarkdownTargetLike(file, link, target)) {
				r.links++
			}
		}
	}
}

func (r *repointing) addTo(changes *changeset.Set) {
	for file, edits := range r.edits {
		for _, edit := range edits {
			changes.Replace(file, edit.Span, edit.Text)
		}
	}
}

func (r *repointing) summary() string {
	var parts []string
	if r.links > 0 {
		parts = append(parts, wording.Count(r.links, "link"))
	}
	if r.citations > 0 {
		parts = append(parts, wording.Count(r.citations, "citation"))
	}
	if parts == nil {
		return "No link had to change."
	}
	return "Repointed " + wording.List(parts, "and") + "."
}

// safeInHeader returns the text to write in a span of a header. It adds quotes where YAML would otherwise read
// a new name as several list items or as a comment. If quotes cannot help, it records an error.
func (r *repointing) safeInHeader(file *memory.File, span memory.Span, text string) string {
	field := outline.FieldAt(file, span.Start)
	items, _ := outline.ItemsOf(file, field)
	i := slices.IndexFunc(items, func(item memory.Span) bool { return item.Contains(span.Start) })
	isQuoted := i >= 0 && strings.ContainsAny(file.Slice(items[i])[:1], `"'`)
	isInBrackets := field.Nested &&
		strings.IndexAny(strings.TrimSpace(file.Slice(outline.ValueOf(file, field))), "[{") == 0
	breaksValue := strings.Contains(text, " #") || isInBrackets && strings.ContainsAny(text, ",[]{}")
	isWholeItem := i >= 0 && items[i] == span
	switch {
	case isQuoted:
	case isWholeItem && (breaksValue || writing.YamlScalar(text) != text):
		return strconv.Quote(text)
	case breaksValue:
		r.err = fmt.Errorf("%s would break the list on line %d of %s; choose another name, or put that value in quotes",
			wording.Quote(text), file.Position(span.Start).Line, file.Path)
	}
	return text
}
