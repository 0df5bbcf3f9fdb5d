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

// referrer is a file, and the places where it refers to one note, in order.
type referrer struct {
	*memory.File
	// references can be nothing but the note. mentions may be ordinary words, or a file of the project.
	references, mentions []memory.Link
}

// referrers includes excluded files, whose links would break like any others.
func (d *Draft) referrers(note *memory.File) []referrer {
	cited, hadOtherForms := d.citedAtStart(note), d.withOtherForms()
	spellings := slices.Compact([]string{note.Stem(), writing.EscapePath(note.Stem(), false), cmp.Or(note.Name(), note.Stem())})
	isProjectFile := sync.OnceValue(func() bool { return d.InProject != nil && d.InProject(path.Base(note.Path)) })
	found := parallel.Map(d.Folder.Targets(), func(file *memory.File) referrer {
		r := referrer{File: file}
		if file.Kind == memory.ConflictCopy {
			return r
		}
		for _, link := range file.Links {
			if link.To == note {
				r.references = append(r.references, link)
			}
		}
		// A long plan need not search every file at every step: one that is unchanged refers to what it did at the start.
		old := d.Before.At(file.Path)
		isChanged := old == nil || old.Text != file.Text
		if (isChanged || hadOtherForms[file.Path]) && slices.ContainsFunc(spellings, func(name string) bool { return strings.Contains(file.Text, name) }) {
			r.references = slices.Concat(r.references, unresolvedLinksTo(file, note), d.relatedItemsFor(file, note))
		}
		if isChanged || cited == nil || cited[file.Path] {
			r.addCitations(d.Folder, note, isProjectFile)
		}
		slices.SortFunc(r.references, func(a, b memory.Link) int { return a.Start - b.Start })
		return r
	})
	return slices.DeleteFunc(found, func(r referrer) bool { return r.references == nil && r.mentions == nil })
}

// citedAtStart returns the paths of the files that may have cited a note before the first step, or nil if its name is new.
func (d *Draft) citedAtStart(note *memory.File) map[string]bool {
	was := d.Before.At(note.Path)
	if was == nil || was.Name() != note.Name() {
		return nil
	}
	cited := map[string]bool{d.Before.Index.Path: true}
	for _, file := range d.Before.Backlinks(was) {
		cited[file.Path] = true
	}
	return cited
}

// findOtherForms returns the paths of the files that may refer to a note by a picture, HTML, a definition or a list in the header.
func findOtherForms(folder *memory.Folder) map[string]bool {
	paths := map[string]bool{}
	for _, file := range folder.Targets() {
		hasHTML := strings.Contains(file.Text, "<") && strings.Contains(file.Text, "=")
		paths[file.Path] = file.Images != nil || hasHTML || strings.Contains(file.Text, "]:") || slices.ContainsFunc(file.Frontmatter.Fields, isRelatedField)
	}
	return paths
}

func isRelatedField(field memory.Field) bool {
	key := strings.TrimPrefix(field.Key, "metadata.")
	cue, _ := cues.Leading(key)
	return cue.Has(cues.Related) || strings.HasPrefix(key, "supersede")
}

func unresolvedLinksTo(file, note *memory.File) (links []memory.Link) {
	for _, link := range outline.UnresolvedLinks(file) {
		if target := path.Join(path.Dir(file.Path), link.Target); target == note.Path || target+".md" == note.Path {
			link.To = note
			links = append(links, link)
		}
	}
	return links
}

// relatedItemsFor finds a note's bare stem or name as an item of a list in the header, under a key such as "related".
func (d *Draft) relatedItemsFor(file, note *memory.File) (links []memory.Link) {
	for _, field := range file.Frontmatter.Fields {
		if !isRelatedField(field) {
			continue
		}
		items, _ := outline.ItemsOf(file, field)
		for _, item := range items {
			name := strings.Trim(file.Slice(item), `"'`)
			item.Start += strings.Index(file.Slice(item), name)
			item.End = item.Start + len(name)
			if (name == note.Stem() || name == note.Name()) && slices.Equal(d.Folder.Find(name), []*memory.File{note}) {
				links = append(links, memory.Link{Span: item, TargetSpan: item, Target: name, To: note, Form: memory.Citation})
			}
		}
	}
	return links
}

func (r *referrer) addCitations(folder *memory.Folder, note *memory.File, isProjectFile func() bool) {
	citations := slices.DeleteFunc(folder.Citations(r.File), func(link memory.Link) bool { return link.To != note })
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
		isItem := standsAlone && standsApart(r.File, link) && (leadsEntry(r.File, link) || memory.Within(related, link.Start))
		hasPath := link.TargetSpan != link.Span
		isFileName := strings.EqualFold(path.Ext(link.Target), ".md") && standsAlone && !isProjectFile()
		switch {
		case known[link.TargetSpan]:
		case isItem || hasPath || isFileName || isTypedStem(link):
			r.references = append(r.references, link)
		default:
			r.mentions = append(r.mentions, link)
		}
	}
}

// isTypedStem tells feedback_pay_day, which nobody writes but for the note, from user_id.
func isTypedStem(link memory.Link) bool {
	stem := strings.TrimSuffix(link.Target, ".md")
	subject := memory.WithoutTypePrefix(stem)
	return stem == link.To.Stem() && subject != stem && memory.CanCite(subject)
}

// standsApart reports whether a citation is an item of its own, and no part of a sentence.
func standsApart(file *memory.File, link memory.Link) bool {
	const reach, decoration = 12, " \t`*_\"'\u00a0"
	before := strings.TrimRight(file.Text[max(0, link.TargetSpan.Start-reach):link.TargetSpan.Start], decoration)
	after := strings.TrimLeft(file.Text[link.End:min(len(file.Text), link.End+reach)], decoration)
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return words.IsSeparator(last) && words.IsSeparator(next)
}

// leadsEntry reports whether a link is what an entry is for: it starts its line, or follows a short label.
func leadsEntry(file *memory.File, link memory.Link) bool {
	const longestLabel = 40
	if file.Entries == nil || !link.Leads && !outline.IsEntry(file, link) {
		return false
	}
	i := file.BlockAt(link.Start)
	if link.Leads || i == len(file.Blocks) || link.Start-file.Blocks[i].Start > 4*longestLabel || !file.Blocks[i].Contains(link.Start) {
		return link.Leads
	}
	label := strings.TrimRight(file.Text[max(file.Blocks[i].Start, file.Line(link.Start).Start):link.Start], " *`!")
	isLabel := label == "" || len(label) <= longestLabel && strings.TrimRight(label, ":：—–-→|") != label
	return isLabel && len(file.EntriesIn(memory.Span{Start: link.Start - len(label) - 1, End: link.Start})) == 0
}

// placeOf names a place as file:line, as it will be once the draft's edits are made.
func (d *Draft) placeOf(file *memory.File, offset int) string {
	line := file.Position(offset).Line
	for _, edit := range d.Changes.EditsOf(file) {
		if edit.Span.End <= offset {
			line += strings.Count(edit.Text, "\n") - strings.Count(file.Slice(edit.Span), "\n")
		}
	}
	return fmt.Sprintf("%s:%d", file.Path, line)
}

// sayLeft names the mentions that stay as they were written, the first few of each file.
func (d *Draft) sayLeft(referrers []referrer) {
	const mostInFile = 50
	var places []string
	for _, file := range referrers {
		for _, mention := range file.mentions[:min(len(file.mentions), mostInFile)] {
			places = append(places, d.placeOf(file.File, mention.Start))
		}
	}
	if places != nil {
		d.Say("These mentions are left as they were written: " + strings.Join(slices.Compact(places), ", "))
	}
}

// makeUpForMentions gives a real link to each note whose only one was a mention that was left, and lists a note whose only entry was.
func (d *Draft) makeUpForMentions(referrers []referrer, target string, wasListed bool) error {
	for _, file := range referrers {
		now := d.Folder.At(file.Path)
		isOtherNote := now != nil && now.Kind == memory.Note && now.Path != target
		if isOtherNote && file.mentions != nil && len(d.Folder.Outgoing(now)) == 0 {
			if err := d.addLinks(now, d.Folder.At(target)); err != nil {
				return err
			}
			d.Say(fmt.Sprintf("Linked %s to %s, since that mention was its only link.", now.Path, target))
		}
	}
	if err := d.Commit(); err != nil || !wasListed || !d.Folder.At(target).NeedsEntry() {
		return err
	}
	return d.List(target)
}
