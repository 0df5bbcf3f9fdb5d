// Package search prints the notes that best match some words.
package search

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
	"mnemolint/lint/wording"
)

// Results is the outcome of a search. Its JSON form is documented in docs/commands.md.
type Results struct {
	Version int   `json:"version"`
	Hits    []hit `json:"hits"`
}

type hit struct {
	Path        string   `json:"path"`
	Description string   `json:"description"`
	Line        int      `json:"line"`
	Text        string   `json:"text"`
	Links       []string `json:"links"`
	// Project is set if the folder is stored outside the project that it belongs to.
	Project string `json:"project,omitempty"`

	score float64
	// near holds the same links relative to the folder, for the shorter text output.
	near []string
}

// In returns the best notes of all the folders.
func In(folders []*workspace.Loaded, query string, limit int) Results {
	hits := []hit{}
	for _, folder := range folders {
		for _, found := range prose.Search(folder.Model, query, limit) {
			note, match := found.Note, found.Match
			if match.End == 0 && len(note.Blocks) > 0 {
				match = memory.Span{Start: note.Blocks[0].Start, End: note.Blocks[0].Start}
			}
			h := hit{
				Path:        folder.Show(note.Path),
				Description: display.Description(note),
				Line:        note.Position(match.Start).Line,
				Links:       []string{},
				Project:     folder.Project,
				score:       found.Score,
			}
			if len(note.Blocks) > 0 {
				h.Text = lineAround(note, match)
			}
			for _, linked := range folder.Model.Outgoing(note) {
				h.Links = append(h.Links, folder.Show(linked.Path))
				h.near = append(h.near, linked.Path)
			}
			hits = append(hits, h)
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.score, a.score) })
	return Results{1, hits[:min(len(hits), limit)]}
}

// lineAround shortens a long line to the part with the match.
func lineAround(note *memory.File, match memory.Span) string {
	const lead, length = 50, 180
	if note.SharesLineWithSecret(match) {
		return display.Withheld
	}
	line := note.Line(match.Start)
	before := note.Text[line.Start:match.Start]
	rest := note.Text[match.Start:line.End]
	letters := []rune(before)
	if len(letters) > lead && len([]rune(rest))+len(letters) > length {
		before = string(letters[len(letters)-lead:])
		before = "…" + before[strings.IndexByte(before, ' ')+1:]
	}
	return wording.Shorten(wording.OneLine(before+rest), length)
}

// WriteText prints each hit with its description, its matching line and its links.
func (f Results) WriteText(w io.Writer, palette display.Palette) {
	const longestDescription = 200
	for i, h := range f.Hits {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintln(w, palette.Bold(fmt.Sprintf("%s:%d", escape.Path(h.Path), h.Line)))
		if h.Project != "" {
			fmt.Fprintln(w, "  "+palette.Faint("of "+escape.Path(h.Project)))
		}
		if h.Description != "" {
			fmt.Fprintln(w, "  "+escape.Text(wording.Shorten(h.Description, longestDescription)))
		}
		if h.Text != "" {
			fmt.Fprintln(w, "  "+palette.Faint("|"), escape.Text(h.Text))
		}
		if len(h.near) > 0 {
			fmt.Fprintln(w, "  "+palette.Faint("→ "+escape.Text(wording.Some(h.near))))
		}
	}
}
