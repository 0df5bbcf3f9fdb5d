package prose

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// Group is a set of notes on one subject.
type Group struct {
	// Notes are in the order given; Centre is the one with the most ties to the others.
	Notes  []*memory.File
	Centre *memory.File
	// Subject holds up to three words that these notes have and others lack.
	Subject []string
	// Name is the word or phrase that most of the notes are named or described by, if there is one.
	Name string
}

// Title returns a title for the group: its subject or, if it has no clear one, the title of its central note.
func (g Group) Title() string {
	if g.Name == "" {
		return g.Centre.Title()
	}
	first, size := utf8.DecodeRuneInString(g.Name)
	return string(unicode.ToUpper(first)) + g.Name[size:]
}

// nameOf returns the subject's first word or two-word phrase, if most of the group's notes have
// it in their name or description.
func nameOf(group Group) string {
	var candidates []string
	top := group.Subject
	if len(top) > 1 {
		candidates = []string{top[0] + " " + top[1], top[1] + " " + top[0]}
	}
	for _, name := range append(candidates, group.Subject[:min(1, len(group.Subject))]...) {
		bearers := 0
		for _, note := range group.Notes {
			headline := strings.NewReplacer("-", " ", "_", " ").
				Replace(note.Stem() + " " + note.Name() + " " + note.Description())
			if strings.Contains(words.Fold(headline), words.Fold(name)) {
				bearers++
			}
		}
		if 4*bearers >= 3*len(group.Notes) {
			return name
		}
	}
	return ""
}

const (
	smallestGroup = 3
	// A note belongs to a group if its ties to the group total at least leastBond, and make up at
	// least leastLoyalty of all its ties.
	leastBond, leastLoyalty = 0.15, 0.3
)

// Groups divides notes by their ties into groups of at most largest, the largest
// first. It also returns the notes that belong with no others.
func (n *Notes) Groups(notes []*memory.File, largest int) (groups []Group, rest []*memory.File) {
	place := make(map[*memory.File]int, len(notes))
	for i, note := range notes {
		place[note] = i
	}
	graph := make(network, len(notes))
	allTies := make([]float64, len(notes))
	for i, ties := range parallel.Map(notes, n.Ties) {
		for _, tie := range ties {
			j, among := place[tie.Note]
			if among {
				allTies[i] += tie.Weight
				graph.join(i, j, tie.Weight)
			}
		}
	}
	community := graph.communities(largest)

	members := map[int][]int{}
	bonds := make([]float64, len(notes))
	for i := range notes {
		for _, e := range graph[i] {
			if community[e.to] == community[i] {
				bonds[i] += e.weight / 2
			}
		}
		if bonds[i] >= max(leastBond, leastLoyalty*allTies[i]) {
			members[community[i]] = append(members[community[i]], i)
		}
	}
	grouped := map[*memory.File]bool{}
	for _, c := range slices.Sorted(maps.Keys(members)) {
		if len(members[c]) < smallestGroup {
			continue
		}
		group := Group{
			Centre: notes[slices.MaxFunc(members[c], func(a, b int) int { return cmp.Compare(bonds[a], bonds[b]) })],
		}
		for _, i := range members[c] {
			group.Notes = append(group.Notes, notes[i])
		}
		group.Subject = n.subjectOf(group.Notes)
		group.Notes = n.onSubject(group)
		if len(group.Notes) >= smallestGroup {
			group.Name = nameOf(group)
			groups = append(groups, group)
			for _, note := range group.Notes {
				grouped[note] = true
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return len(b.Notes) - len(a.Notes) })
	return groups, slices.DeleteFunc(slices.Clone(notes), func(note *memory.File) bool { return grouped[note] })
}

// onSubject returns the group's notes that mention its subject or are linked with its centre. The others only joined
// through a chain of similarities.
func (n *Notes) onSubject(group Group) []*memory.File {
	subject := words.Union(words.Terms(strings.Join(group.Subject, " ")))
	linked := slices.Concat(n.folder.Outgoing(group.Centre), n.folder.Backlinks(group.Centre))
	return slices.DeleteFunc(group.Notes, func(note *memory.File) bool {
		document := n.documents[n.position[note.Path]]()
		uses := 2 * words.Union(document.Headline).Shared(subject)
		for _, token := range document.Body {
			if slices.Contains(subject, token.Term) {
				uses++
			}
		}
		return uses < 2 && note != group.Centre && !slices.Contains(linked, note)
	})
}

// subjectOf returns the words that best describe some notes. It prefers words from file names,
// then descriptions, then bodies.
func (n *Notes) subjectOf(notes []*memory.File) []string {
	type use struct {
		term     words.Term
		weight   float64
		holders  int
		spelling func() string
	}
	uses := map[words.Term]*use{}
	for _, note := range notes {
		document := n.documents[n.position[note.Path]]()
		named := words.Union(words.Terms(memory.WithoutTypePrefix(note.Stem())))
		headline := words.Union(document.Headline)
		const openingTokens = 40
		for _, term := range words.Union(headline,
			words.SetOf(nil, document.Body[:min(len(document.Body), openingTokens)])) {
			if uses[term] == nil {
				uses[term] = &use{term: term}
			}
			u := uses[term]
			weight := 0.15
			_, found := slices.BinarySearch(named, term)
			if found {
				weight = 1
			} else if _, found := slices.BinarySearch(headline, term); found {
				weight = 0.5
			}
			if u.spelling == nil || weight == 1 {
				u.spelling = func() string { return document.Spelling(term) }
			}
			u.weight += weight
			u.holders++
		}
	}
	ranked := slices.DeleteFunc(slices.Collect(maps.Values(uses)), func(u *use) bool {
		if u.holders < 2 {
			return true
		}
		// Skip numbers, and generic words such as "completed" or "overview".
		word := u.spelling()
		return u.term.IsFigure() && !unicode.IsLetter([]rune(word + "0")[0]) ||
			cues.In(word, cues.Retired|cues.Container|cues.Support)
	})
	for _, u := range ranked {
		u.weight *= math.Log(float64(len(n.notes)+1) / float64(n.index().Holders(u.term)))
	}
	slices.SortFunc(ranked, func(a, b *use) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.term, b.term))
	})
	var subject []string
	for _, u := range ranked[:min(len(ranked), 3)] {
		if 2*u.weight >= ranked[0].weight {
			subject = append(subject, u.spelling())
		}
	}
	return subject
}
