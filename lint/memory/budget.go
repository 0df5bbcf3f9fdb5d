package memory

import (
	"strings"
	"unicode/utf16"
)

// Budget is an index measured against what Claude Code loads of it.
type Budget struct {
	// Lines and Units (UTF-16) leave out what Claude Code strips: frontmatter,
	// block comments, and blank lines at either end.
	Lines, Units int
	// LoadedUnits counts only the lines before the cut.
	LoadedUnits int
	// Cut is the offset of the first line that is not loaded, or -1.
	Cut int
	// Lost holds the notes that only entries past the cut lead to.
	Lost []*File
}

// CrowdedShare is the share of either limit past which an index needs room made in it.
const CrowdedShare = 0.8

// Share returns how much is used of the limit that is nearer: 1 is all.
func (b Budget) Share() float64 {
	return max(float64(b.Lines)/MaxIndexLines, float64(b.Units)/MaxIndexUnits)
}

// Budget measures the folder's index.
func (f *Folder) Budget() Budget {
	index := f.Index
	budget := Budget{Cut: -1}
	comments := index.blockComments
	lines, units := 0, 0
	for start := index.Frontmatter.End; start < len(index.Text); start = nextLine(index.Text, start) {
		for len(comments) > 0 && comments[0].End <= start {
			comments = comments[1:]
		}
		end := lineEnd(index.Text, start)
		blank := strings.TrimSpace(index.Text[start:end]) == ""
		if len(comments) > 0 && comments[0].Start <= end || blank && lines == 0 {
			continue
		}
		lines++
		units += Units(index.Text[start:end]) + 1
		if blank {
			continue
		}
		budget.Lines, budget.Units = lines, units-1
		switch {
		case budget.Lines <= MaxIndexLines && budget.Units <= MaxIndexUnits:
			budget.LoadedUnits = budget.Units
		case budget.Cut < 0:
			budget.Cut = start
		}
	}
	if budget.Cut >= 0 {
		budget.Lost = lostPast(index, budget.Cut)
	}
	return budget
}

// Units returns the length of text as Claude Code counts it, in UTF-16 code units.
func Units(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

func lostPast(index *File, cut int) []*File {
	var lost []*File
	seen := map[*File]bool{}
	var reach func(note *File, pastCut bool)
	reach = func(note *File, pastCut bool) {
		if seen[note] {
			return
		}
		seen[note] = true
		if pastCut {
			lost = append(lost, note)
		}
		for _, entry := range note.Entries {
			reach(entry.To, pastCut)
		}
	}
	for _, entry := range index.Entries {
		reach(entry.To, entry.Start >= cut)
	}
	return lost
}
