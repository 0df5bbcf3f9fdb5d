package edit

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/memory"
)

// placer finds the section, of the index or of a hub, where a new entry belongs.
type placer struct {
	*Editor
	index *layout
	// listedIn gives the section that lists each note.
	listedIn map[*memory.File]*section
}

func (e *Editor) newPlacer() *placer {
	p := &placer{Editor: e, index: e.layoutOf(e.folder.Index), listedIn: map[*memory.File]*section{}}
	layouts := []*layout{p.index}
	for _, note := range e.folder.Notes {
		if note.Kind == memory.Hub && note.Listed && Obstacle(note) == nil {
			layouts = append(layouts, e.layoutOf(note))
		}
	}
	for _, l := range slices.Backward(layouts) {
		for _, s := range l.sections {
			for _, note := range s.notes {
				p.listedIn[note] = s
			}
		}
	}
	return p
}

// amongLikeNotes returns the section that a note is most tied to, and the share of its ties that lead there.
func (p *placer) amongLikeNotes(note *memory.File, accept func(*section) bool) (best *section, share float64) {
	weights, total := map[*section]float64{}, 0.0
	for _, tie := range p.Prose.Ties(note) {
		s := p.listedIn[tie.Note]
		if s == nil {
			continue
		}
		total += tie.Weight
		if weights[s] += tie.Weight; s.takesEntries() && accept(s) && weights[s] > weights[best] {
			best = s
		}
	}
	// One weak likeness is no reason to file a note anywhere.
	const leastWeight = 0.12
	if weights[best] < leastWeight {
		return nil, 0
	}
	return best, weights[best] / total
}

// hubFor returns the section of a hub that has at least a share of a note's ties, or nil.
func (p *placer) hubFor(note *memory.File, leastShare float64) *section {
	if len(p.listedIn) == 0 || note.Entries != nil {
		return nil
	}
	s, share := p.amongLikeNotes(note, func(s *section) bool { return s.layout != p.index && len(s.file.Entries)+s.added[""] < largestHub })
	if s == nil || share < leastShare || p.publishes(note.Path, s.file.Path) {
		return nil
	}
	return s
}

// sectionFor returns the section of the index for a note, or nil if it needs a new list.
func (p *placer) sectionFor(note *memory.File) *section {
	l, noteType, dir := p.index, p.typeOf(note), path.Dir(note.Path)
	open := slices.DeleteFunc(slices.Clone(l.sections), func(s *section) bool { return !s.takesEntries() })
	for _, score := range []func(*section) int{
		func(s *section) int {
			return count(l.byDirectory || dir != "." && s.directories[dir]*2 > len(s.notes)) * s.directories[dir]
		},
		func(s *section) int {
			return count(noteType != "" && s.namedType == noteType) * (1 + s.types[noteType])
		},
		func(s *section) int { return count(l.byType && s.types[noteType]*2 > len(s.notes)) * s.types[noteType] },
	} {
		if fitting := slices.DeleteFunc(slices.Clone(open), func(s *section) bool { return score(s) == 0 }); len(fitting) > 1 {
			if like, _ := p.amongLikeNotes(note, func(s *section) bool { return slices.Contains(fitting, s) }); like != nil {
				return like
			}
			slices.Reverse(fitting)
			return slices.MaxFunc(fitting, func(a, b *section) int { return score(a) - score(b) })
		} else if len(fitting) == 1 {
			return fitting[0]
		}
	}
	if len(open) == 1 && open[0].namedType == "" {
		return open[0]
	}
	if like, _ := p.amongLikeNotes(note, func(s *section) bool { return s.layout == l && s.namedType == "" }); like != nil {
		return like
	}
	for _, s := range open {
		if cue, _ := cues.Leading(l.file.Slice(s.heading.Span)); cue.Has(cues.Other) && !l.namesTypes(noteType) || s.heading.Level <= 1 {
			return s
		}
	}
	// A table cannot be started by one row.
	if l.style.columns > 0 && len(open) > 0 {
		return open[len(open)-1]
	}
	return nil
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// namesTypes reports whether the headings are types, so that one can be made for another.
func (l *layout) namesTypes(noteType string) bool {
	return slices.Contains(memory.Types(), noteType) && slices.ContainsFunc(l.sections, (*section).takesEntries) &&
		!slices.ContainsFunc(l.sections, func(s *section) bool { return s.takesEntries() && s.namedType == "" })
}

// add returns the edit that puts line after the section's last entry.
func (s *section) add(line string) []Edit {
	if s.added[""]++; s.style.numbered() {
		s.number++
		line = strconv.Itoa(s.number) + line
	}
	return []Edit{Insert(s.end, s.newline+s.indent+line)}
}

// place returns the edits that put a note's entry into the index.
func (p *placer) place(note *memory.File, length int) []Edit {
	if s := p.sectionFor(note); s != nil {
		return s.add(s.style.write(p.folder, s.file, p.entryFor(note), length))
	}
	name := p.habits().other
	if noteType := p.typeOf(note); p.index.namesTypes(noteType) {
		name = strings.ToUpper(noteType[:1]) + noteType[1:]
	}
	return p.index.appendList(name, p.index.style.asList().write(p.folder, p.index.file, p.entryFor(note), length))
}

// newHeading returns a heading like the others, or "" if the end of the file needs none.
func (l *layout) newHeading(name string) string {
	var model *section
	for _, s := range l.sections {
		if s.heading.Level > 0 && (len(s.notes) > 0 || s.retired) && (model == nil || s.heading.Level <= model.heading.Level) {
			model = s
		}
	}
	if model == nil {
		return ""
	}
	if written := l.file.Slice(model.heading.Span); written == strings.ToLower(written) {
		name = strings.ToLower(name)
	}
	heading := strings.Repeat("#", int(model.heading.Level)) + " " + name
	if below := lineAfter(l.file, model.heading.End); strings.TrimSpace(l.file.Slice(l.file.Line(below))) == "" {
		heading += l.newline
	}
	return heading
}

// appendList adds line to a new list at the end of the file, under a heading if the file has them.
func (l *layout) appendList(name, line string) []Edit {
	end := len(strings.TrimRight(l.file.Text, " \t\r\n"))
	opener := ""
	if end > 0 {
		end = l.file.Line(end).End
		opener = l.newline
	}
	if heading := l.newHeading(name); heading != "" {
		opener += l.newline + heading
	}
	if l.added["\n"+opener]++; l.style.asList().numbered() {
		line = strconv.Itoa(l.added["\n"+opener]) + line
	}
	if end == 0 {
		return []Edit{Insert(0, line+l.newline)}
	}
	return []Edit{Insert(end, opener), Insert(end, l.newline+line)}
}
