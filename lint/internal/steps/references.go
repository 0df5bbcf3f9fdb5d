package steps

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// referrer is a file and its references to some notes, in order. Each link's To is the note.
type referrer struct {
	*memory.File
	// references certainly mean the note. mentions might be ordinary words, or a file of the project.
	references, mentions []memory.Link
}

// referrers returns the files that refer to any of some notes. It includes excluded files, whose links would break too.
func (builder *Builder) referrers(notes ...*memory.File) []referrer {
	// wanted tells, for each of the notes, whether the project has a file of the same name.
	wanted := map[*memory.File]func() bool{}
	for _, note := range notes {
		wanted[note] = sync.OnceValue(func() bool {
			return builder.InProject != nil && builder.InProject(path.Base(note.Path))
		})
	}
	cited := builder.citedAtStart(notes)
	hadOtherForms := builder.withOtherForms()
	found := parallel.Map(builder.Folder.Targets(), func(file *memory.File) referrer {
		r := referrer{File: file}
		if file.Kind == memory.ConflictCopy {
			return r
		}
		for _, link := range file.Links {
			if link.To == notes[0] || len(notes) > 1 && wanted[link.To] != nil {
				r.references = append(r.references, link)
			}
		}
		// To keep long plans fast, skip an unchanged file that did not refer to these notes at the start.
		old := builder.Before.At(file.Path)
		isChanged := old == nil || old.Text != file.Text
		if (isChanged || hadOtherForms[file.Path]) && (len(notes) > 1 || spells(file, notes[0])) {
			others := slices.Concat(builder.unresolvedLinks(file), builder.relatedItems(file))
			others = slices.DeleteFunc(others, func(link memory.Link) bool { return wanted[link.To] == nil })
			r.references = append(r.references, others...)
		}
		if isChanged || cited == nil || cited[file.Path] {
			r.addCitations(builder.Folder, wanted)
		}
		slices.SortFunc(r.references, func(a, b memory.Link) int { return a.Start - b.Start })
		return r
	})
	return slices.DeleteFunc(found, func(r referrer) bool { return r.references == nil && r.mentions == nil })
}

// spells reports whether a file's text holds a note's stem or name anywhere.
func spells(file, note *memory.File) bool {
	return strings.Contains(file.Text, note.Stem()) ||
		note.Name() != "" && strings.Contains(file.Text, note.Name()) ||
		strings.Contains(file.Text, "%") && strings.Contains(file.Text, writing.EscapePath(note.Stem(), false))
}

// citedAtStart returns the paths of the files that may have cited some notes before the first step.
// It returns nil if one of the notes has a new name, which any file may cite.
func (builder *Builder) citedAtStart(notes []*memory.File) map[string]bool {
	cited := map[string]bool{builder.Before.Index.Path: true}
	for _, note := range notes {
		old := builder.Before.At(note.Path)
		if old == nil || old.Name() != note.Name() {
			return nil
		}
		for _, file := range builder.Before.Backlinks(old) {
			cited[file.Path] = true
		}
	}
	return cited
}

// findOtherForms returns the paths of the files that may refer to a note by a picture, HTML, a
// definition or a list in the header.
func findOtherForms(folder *memory.Folder) map[string]bool {
	paths := map[string]bool{}
	for _, file := range folder.Targets() {
		hasHTML := strings.Contains(file.Text, "<") && strings.Contains(file.Text, "=")
		paths[file.Path] = file.Images != nil || hasHTML || file.Definitions != nil ||
			slices.ContainsFunc(file.Frontmatter.Fields, isRelatedField)
	}
	return paths
}

func isRelatedField(field memory.Field) bool {
	key := strings.TrimPrefix(field.Key, "metadata.")
	cue, _ := cues.Leading(key)
	return cue.Has(cues.Related) || strings.HasPrefix(key, "supersede")
}

// unresolvedLinks returns a file's pictures, HTML links and definitions, each with the note that it leads to, if any.
func (builder *Builder) unresolvedLinks(file *memory.File) []memory.Link {
	links := outline.UnresolvedLinks(file)
	for i, link := range links {
		target := path.Join(path.Dir(file.Path), link.Target)
		links[i].To = cmp.Or(builder.Folder.At(target), builder.Folder.At(target+".md"))
	}
	return links
}

// relatedItems returns the bare stems and names of notes in the header's lists, under a key such as "related".
func (builder *Builder) relatedItems(file *memory.File) []memory.Link {
	var links []memory.Link
	for _, field := range file.Frontmatter.Fields {
		if !isRelatedField(field) {
			continue
		}
		items, _ := outline.ItemsOf(file, field)
		for _, item := range items {
			name := strings.Trim(file.Slice(item), `"'`)
			item.Start += strings.Index(file.Slice(item), name)
			item.End = item.Start + len(name)
			found := builder.Folder.Find(name)
			if len(found) == 1 && (name == found[0].Stem() || name == found[0].Name()) {
				links = append(links, memory.Link{
					Span: item, TargetSpan: item, Target: name, To: found[0], Form: memory.Citation,
				})
			}
		}
	}
	return links
}

// addCitations sorts the citations of the wanted notes into references and mentions.
// isProjectFile has a key for each wanted note, and tells whether the project has a file of the same name.
func (r *referrer) addCitations(folder *memory.Folder, isProjectFile map[*memory.File]func() bool) {
	citations := slices.DeleteFunc(folder.Citations(r.File), func(link memory.Link) bool {
		return isProjectFile[link.To] == nil
	})
	if len(citations) == 0 {
		return
	}
	known := map[memory.Span]bool{}
	for _, link := range r.references {
		known[link.TargetSpan] = true
	}
	verbatim := outline.Verbatim(r.File)
	related := labelledLists(r.File)
	for _, link := range citations {
		standsAlone := !memory.Within(verbatim, link.Start) || slices.Contains(verbatim, link.TargetSpan)
		isItem := standsAlone && standsApart(r.File, link) &&
			(leadsEntry(r.File, link) || memory.Within(related, link.Start))
		hasPath := link.TargetSpan != link.Span
		isFileName := strings.EqualFold(path.Ext(link.Target), ".md") && standsAlone && !isProjectFile[link.To]()
		switch {
		case known[link.TargetSpan]:
		case isItem || hasPath || isFileName || isTypedStem(link):
			r.references = append(r.references, link)
		default:
			r.mentions = append(r.mentions, link)
		}
	}
}

// isTypedStem reports whether a citation is a type prefix and at least two more words, such as feedback_pay_day. A
// shorter one, such as user_id, may be ordinary code.
func isTypedStem(link memory.Link) bool {
	stem := strings.TrimSuffix(link.Target, ".md")
	subject := memory.WithoutTypePrefix(stem)
	return stem == link.To.Stem() && subject != stem && memory.CanCite(subject)
}

// standsApart reports whether a citation is a list item of its own, and not part of a sentence.
func standsApart(file *memory.File, link memory.Link) bool {
	const reach, decoration = 12, " \t`*_\"'\u00a0"
	before := strings.TrimRight(file.Text[max(0, link.TargetSpan.Start-reach):link.TargetSpan.Start], decoration)
	after := strings.TrimLeft(file.Text[link.End:min(len(file.Text), link.End+reach)], decoration)
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return words.IsSeparator(last) && words.IsSeparator(next)
}

// leadsEntry reports whether a link is the main link of an entry: it starts its line, or follows a short label.
func leadsEntry(file *memory.File, link memory.Link) bool {
	const longestLabel = 40
	if file.Entries == nil || !link.Leads && !outline.IsEntry(file, link) {
		return false
	}
	i := file.BlockAt(link.Start)
	if link.Leads || i == len(file.Blocks) || link.Start-file.Blocks[i].Start > 4*longestLabel ||
		!file.Blocks[i].Contains(link.Start) {
		return link.Leads
	}
	label := strings.TrimRight(file.Text[max(file.Blocks[i].Start, file.Line(link.Start).Start):link.Start], " *`!")
	isLabel := label == "" || len(label) <= longestLabel && strings.TrimRight(label, ":：—–-→|") != label
	return isLabel && len(file.EntriesIn(memory.Span{Start: link.Start - len(label) - 1, End: link.Start})) == 0
}

// placeOf returns a position as file:line, as it will be after the pending edits.
func (builder *Builder) placeOf(file *memory.File, offset int) string {
	line := file.Position(offset).Line
	for _, edit := range builder.Pending.EditsOf(file) {
		if edit.Span.End <= offset {
			line += strings.Count(edit.Text, "\n") - strings.Count(file.Slice(edit.Span), "\n")
		}
	}
	return fmt.Sprintf("%s:%d", file.Path, line)
}

// sayLeft reports the mentions that were not updated, up to a few for each file.
func (builder *Builder) sayLeft(referrers []referrer) {
	const mostInFile = 50
	var places []string
	for _, file := range referrers {
		for _, mention := range file.mentions[:min(len(file.mentions), mostInFile)] {
			places = append(places, builder.placeOf(file.File, mention.Start))
		}
	}
	if places != nil {
		builder.Say("These mentions are left as they were written: " + strings.Join(slices.Compact(places), ", "))
	}
}

// makeUpForMentions adds a real link to each note whose only link was a mention of a note that has moved.
// newPaths maps the old path of each moved note to its new one. Of the new paths in wereListed, it lists again
// those whose only entry was such a mention.
func (builder *Builder) makeUpForMentions(referrers []referrer, newPaths map[string]string, wereListed []string) error {
	for _, file := range referrers {
		now := builder.Folder.At(file.Path)
		if len(file.mentions) == 0 || now == nil || now.Kind != memory.Note || len(builder.Folder.Outgoing(now)) > 0 {
			continue
		}
		target := builder.Folder.At(newPaths[file.mentions[0].To.Path])
		if target == nil || target == now {
			continue
		}
		err := builder.addLinks(now, target)
		if err != nil {
			return err
		}
		builder.Say(fmt.Sprintf("Linked %s to %s, since that mention was its only link.", now.Path, target.Path))
	}
	err := builder.Commit()
	if err != nil {
		return err
	}
	unlisted := slices.DeleteFunc(wereListed, func(path string) bool { return !builder.Folder.At(path).NeedsEntry() })
	if len(unlisted) == 0 {
		return nil
	}
	return builder.List(unlisted...)
}
