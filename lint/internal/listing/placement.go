package listing

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// placer finds the section, of the index or of a hub, where a new entry belongs.
type placer struct {
	*Lister
	index *layout
	// listedIn gives the section that lists each note.
	listedIn map[*memory.File]*section
	// hubSections holds the sections of hubs that can take new entries.
	hubSections []*section
	// inHubs and inIndex count the listed notes of each type by where they are listed.
	inHubs, inIndex map[string]int
}

func (ls *Lister) newPlacer() *placer {
	p := &placer{Lister: ls, index: ls.layoutOf(ls.Folder.Index), listedIn: map[*memory.File]*section{}}
	layouts := []*layout{p.index}
	for _, note := range ls.Folder.Notes {
		if note.Kind == memory.Hub && note.Listed && changeset.Obstacle(note) == nil {
			layouts = append(layouts, ls.layoutOf(note))
		}
	}
	for _, l := range slices.Backward(layouts) {
		for _, s := range l.sections {
			for _, note := range s.notes {
				p.listedIn[note] = s
			}
			if l != p.index && s.takesEntries() {
				p.hubSections = append(p.hubSections, s)
			}
		}
	}
	p.inHubs = map[string]int{}
	p.inIndex = map[string]int{}
	for note, s := range p.listedIn {
		switch {
		case note.Kind == memory.Hub || s.retired:
		case s.layout == p.index:
			p.inIndex[p.TypeOf(note)]++
		default:
			p.inHubs[p.TypeOf(note)]++
		}
	}
	return p
}

// usualHubFor returns the section of a hub for a note, if the owner lists most notes of its type in hubs.
// It returns nil if nothing points to one hub.
func (p *placer) usualHubFor(note *memory.File) *section {
	noteType := p.TypeOf(note)
	dir := path.Dir(note.Path)
	if note.Entries != nil || p.inHubs[noteType] <= 2*p.inIndex[noteType] {
		return nil
	}
	candidates := slices.DeleteFunc(slices.Clone(p.hubSections), func(s *section) bool {
		return p.MayCopy(note.Path, s.file.Path) != nil
	})
	for _, fits := range []func(*section) bool{
		func(s *section) bool { return dir != "." && s.directories[dir] > 0 },
		func(s *section) bool { return s.types[noteType] > 0 },
	} {
		fitting := slices.DeleteFunc(slices.Clone(candidates), func(s *section) bool { return !fits(s) })
		if len(fitting) > 0 {
			candidates = fitting
		}
	}
	like, _ := p.amongLikeNotes(note, func(s *section) bool { return slices.Contains(candidates, s) })
	if like != nil {
		return like
	}
	// Without similar notes to go by, use the only candidate, provided that it is dedicated to this type or directory.
	if len(candidates) == 1 {
		only := candidates[0]
		isByType := only.namedType == noteType || strings.Contains(strings.ToLower(only.file.Stem()), noteType)
		if isByType && noteType != "" || dir != "." && only.directories[dir]*2 > len(only.notes) {
			return only
		}
	}
	return nil
}

// amongLikeNotes returns the section that lists the notes most related to a note, and that
// section's share of the total relatedness.
func (p *placer) amongLikeNotes(note *memory.File, accept func(*section) bool) (best *section, share float64) {
	weights := map[*section]float64{}
	total := 0.0
	for _, tie := range p.Prose().Ties(note) {
		s := p.listedIn[tie.Note]
		if s == nil {
			continue
		}
		total += tie.Weight
		weights[s] += tie.Weight
		if s.takesEntries() && accept(s) && weights[s] > weights[best] {
			best = s
		}
	}
	// A single weak similarity is not enough to choose a section.
	const leastWeight = 0.12
	if weights[best] < leastWeight {
		return nil, 0
	}
	return best, weights[best] / total
}

// hubFor returns the hub section that holds at least leastShare of a note's related notes, by weight, or nil.
func (p *placer) hubFor(note *memory.File, leastShare float64) *section {
	if len(p.listedIn) == 0 || note.Entries != nil {
		return nil
	}
	s, share := p.amongLikeNotes(note, func(s *section) bool {
		return s.layout != p.index && len(s.file.Entries)+s.added[""] < writing.LargestHub
	})
	if s == nil || share < leastShare || p.MayCopy(note.Path, s.file.Path) != nil {
		return nil
	}
	return s
}

// sectionFor returns the section of the index for a note, or nil if it needs a new list.
func (p *placer) sectionFor(note *memory.File) *section {
	l := p.index
	noteType := p.TypeOf(note)
	dir := path.Dir(note.Path)
	open := slices.DeleteFunc(slices.Clone(l.sections), func(s *section) bool { return !s.takesEntries() })
	for _, score := range []func(*section) int{
		func(s *section) int {
			if l.byDirectory || dir != "." && s.directories[dir]*2 > len(s.notes) {
				return s.directories[dir]
			}
			return 0
		},
		func(s *section) int {
			if noteType != "" && s.namedType == noteType {
				return 1 + s.types[noteType]
			}
			return 0
		},
		func(s *section) int {
			if l.byType && s.types[noteType]*2 > len(s.notes) {
				return s.types[noteType]
			}
			return 0
		},
	} {
		fitting := slices.DeleteFunc(slices.Clone(open), func(s *section) bool { return score(s) == 0 })
		if len(fitting) > 1 {
			like, _ := p.amongLikeNotes(note, func(s *section) bool { return slices.Contains(fitting, s) })
			if like != nil {
				return like
			}
			slices.Reverse(fitting)
			return slices.MaxFunc(fitting, func(a, b *section) int { return score(a) - score(b) })
		}
		if len(fitting) == 1 {
			return fitting[0]
		}
	}
	if len(open) == 1 && open[0].namedType == "" {
		return open[0]
	}
	like, _ := p.amongLikeNotes(note, func(s *section) bool { return s.layout == l && s.namedType == "" })
	if like != nil {
		return like
	}
	for _, s := range open {
		cue, _ := cues.Leading(l.file.Slice(s.heading.Span))
		if cue.Has(cues.Other) && !l.namesTypes(noteType) || s.heading.Level <= 1 {
			return s
		}
	}
	// A new table would need a header, so add the row to the last existing table.
	if l.style.Columns > 0 && len(open) > 0 {
		return open[len(open)-1]
	}
	return nil
}

// namesTypes reports whether the headings are note types, so that a heading can be added for noteType.
func (l *layout) namesTypes(noteType string) bool {
	return slices.Contains(memory.Types(), noteType) && slices.ContainsFunc(l.sections, (*section).takesEntries) &&
		!slices.ContainsFunc(l.sections, func(s *section) bool { return s.takesEntries() && s.namedType == "" })
}

// add returns the edit that puts line after the section's last entry.
func (s *section) add(line string) []changeset.Edit {
	s.added[""]++
	if s.style.Numbered() {
		s.number++
		line = strconv.Itoa(s.number) + line
	}
	return []changeset.Edit{changeset.Insert(s.end, s.newline+s.indent+line)}
}

// place returns the edits that put a note's entry into the index.
func (p *placer) place(note *memory.File, brief bool) []changeset.Edit {
	s := p.sectionFor(note)
	if s != nil {
		return s.add(s.style.Write(p.Folder, s.file, p.EntryFor(note), brief))
	}
	name := p.Conventions().Other
	noteType := p.TypeOf(note)
	if p.index.namesTypes(noteType) {
		name = strings.ToUpper(noteType[:1]) + noteType[1:]
	}
	return p.index.appendList(name, p.index.style.AsList().Write(p.Folder, p.index.file, p.EntryFor(note), brief))
}

// newHeading returns a heading like the others, or "" if the end of the file needs none.
func (l *layout) newHeading(name string) string {
	var model *section
	for _, s := range l.sections {
		headsEntries := s.heading.Level > 0 && (len(s.notes) > 0 || s.retired)
		if headsEntries && (model == nil || s.heading.Level <= model.heading.Level) {
			model = s
		}
	}
	if model == nil {
		return ""
	}
	written := l.file.Slice(model.heading.Span)
	if written == strings.ToLower(written) {
		name = strings.ToLower(name)
	}
	heading := strings.Repeat("#", int(model.heading.Level)) + " " + name
	below := outline.LineAfter(l.file, model.heading.End)
	if strings.TrimSpace(l.file.Slice(l.file.Line(below))) == "" {
		heading += l.newline
	}
	return heading
}

// appendList adds line to a new list at the end of the file, under a heading if the file has them.
func (l *layout) appendList(name, line string) []changeset.Edit {
	end := len(strings.TrimRight(l.file.Text, " \t\r\n"))
	opener := ""
	if end > 0 {
		end = l.file.Line(end).End
		opener = l.newline
	}
	heading := l.newHeading(name)
	if heading != "" {
		opener += l.newline + heading
	}
	l.added["\n"+opener]++
	if l.style.AsList().Numbered() {
		line = strconv.Itoa(l.added["\n"+opener]) + line
	}
	if end == 0 {
		return []changeset.Edit{changeset.Insert(0, line+l.newline)}
	}
	return []changeset.Edit{changeset.Insert(end, opener), changeset.Insert(end, l.newline+line)}
}

// ListBeside adds entries below a note's existing entry in one of the given files. It reports
// false if the note has no list item or row there.
func (ls *Lister) ListBeside(
	changes *changeset.Set, note *memory.File, entries []writing.EntryText, in ...*memory.File,
) bool {
	for _, file := range in {
		if file.Kind == memory.Note || file == note {
			continue
		}
		for _, link := range file.Entries {
			if link.To != note {
				continue
			}
			style, isLine := writing.StyleOfEntry(file, link)
			if !isLine {
				continue
			}
			s := &section{layout: &layout{file: file, newline: file.Newline(), style: style, added: map[string]int{}}}
			s.follow(file.BlockAt(link.Start))
			for _, e := range entries {
				changes.Edit(file, s.add(style.Write(ls.Folder, file, e, false))...)
			}
			return true
		}
	}
	return false
}
