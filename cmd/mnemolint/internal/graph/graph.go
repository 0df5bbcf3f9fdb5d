// Package graph holds the links between a folder's notes, and draws them.
package graph

import (
	"cmp"
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// Graph is notes and their links, citations included. The index is left out.
type Graph struct {
	Notes []*memory.File
	// Links has one item for each ordered pair of notes, sorted.
	Links []Edge
}

// Edge is a link between two notes, given by their indexes in Graph.Notes.
type Edge struct{ From, To int }

// New returns the graph of a folder.
func New(folder *memory.Folder) Graph {
	g := Graph{Notes: folder.Notes}
	position := g.Positions()
	for from, note := range g.Notes {
		first := len(g.Links)
		for _, target := range folder.Outgoing(note) {
			to, checked := position[target]
			if checked {
				g.Links = append(g.Links, Edge{from, to})
			}
		}
		slices.SortFunc(g.Links[first:], func(a, b Edge) int { return cmp.Compare(a.To, b.To) })
	}
	return g
}

// Positions maps each note to its place in Notes.
func (g Graph) Positions() map[*memory.File]int {
	position := make(map[*memory.File]int, len(g.Notes))
	for i, note := range g.Notes {
		position[note] = i
	}
	return position
}

// TooLargeForMermaid reports whether the graph exceeds Mermaid's default limits.
func (g Graph) TooLargeForMermaid() bool {
	var text strings.Builder
	return len(g.Links) > MermaidLinks || g.mermaid(&text) == nil && memory.Units(text.String()) > MermaidCharacters
}

// The limits of Mermaid 11.
const (
	MermaidLinks      = 500
	MermaidCharacters = 50_000
)

// neighbours returns, for each note, the notes that are linked with it in either direction.
func (g Graph) neighbours() [][]int {
	neighbours := make([][]int, len(g.Notes))
	for _, link := range g.Links {
		neighbours[link.From] = append(neighbours[link.From], link.To)
		neighbours[link.To] = append(neighbours[link.To], link.From)
	}
	return neighbours
}

// reach returns, sorted, the notes not yet seen that are at most depth links from start.
func reach(neighbours [][]int, seen []bool, start, depth int) []int {
	seen[start] = true
	found := []int{start}
	for done := 0; depth > 0 && done < len(found); depth-- {
		for end := len(found); done < end; done++ {
			for _, next := range neighbours[found[done]] {
				if !seen[next] {
					seen[next] = true
					found = append(found, next)
				}
			}
		}
	}
	slices.Sort(found)
	return found
}

// Around returns the part of the graph within depth links of a note, in either direction.
func (g Graph) Around(centre, depth int) Graph {
	var part Graph
	seen := make([]bool, len(g.Notes))
	position := make([]int, len(g.Notes))
	for i, old := range reach(g.neighbours(), seen, centre, depth) {
		position[old] = i
		part.Notes = append(part.Notes, g.Notes[old])
	}
	for _, link := range g.Links {
		if seen[link.From] && seen[link.To] {
			part.Links = append(part.Links, Edge{position[link.From], position[link.To]})
		}
	}
	return part
}

// Islands returns the sets of notes that links connect, the largest first.
func (g Graph) Islands() [][]int {
	var islands [][]int
	neighbours := g.neighbours()
	seen := make([]bool, len(g.Notes))
	for i := range g.Notes {
		if !seen[i] {
			islands = append(islands, reach(neighbours, seen, i, len(g.Notes)))
		}
	}
	slices.SortStableFunc(islands, func(a, b []int) int { return len(b) - len(a) })
	return islands
}
