package memory

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

// CrowdedShare is the fraction of either load limit above which an index counts as nearly full.
const CrowdedShare = 0.8

// Budget is an index measured against what Claude Code loads of it.
type Budget struct {
	// Lines and Units (UTF-16) leave out what Claude Code strips: frontmatter,
	// block comments, and blank lines at either end.
	Lines, Units int
	// LoadedUnits counts only the lines before the cut.
	LoadedUnits int
	// Cut is the offset of the first text that is not loaded, or -1.
	Cut int
	// Lost holds the notes that are listed only after the cut.
	Lost []*File
	// Hidden holds the notes that are listed only in the part that Claude Code drops as frontmatter.
	Hidden []*File
}

// Share returns the used fraction of the line limit or of the character limit, whichever is higher.
func (b Budget) Share() float64 {
	return max(float64(b.Lines)/MaxIndexLines, float64(b.Units)/MaxIndexUnits)
}

// Budget measures the folder's index.
func (f *Folder) Budget() Budget {
	index := f.Index
	start := len(droppedAsFrontmatter.FindString(index.decoded))
	spans := loadedSpans(index, start)
	budget := measure(index.decoded, spans, len(spans) > 1)
	if budget.Cut >= 0 || start > 0 {
		seen := map[*File]bool{}
		reach(seen, index.Entries, func(entry Link) bool {
			return entry.Start >= start && (budget.Cut < 0 || entry.End <= budget.Cut)
		})
		budget.Lost = reach(seen, index.Entries, func(entry Link) bool { return entry.Start >= start })
		budget.Hidden = reach(seen, index.Entries, func(Link) bool { return true })
	}
	return budget
}

// measure counts the characters in spans, without the white space at either end.
// Where Claude Code has stripped a comment, it has also turned each CR or CRLF into LF.
func measure(text string, spans []Span, normalized bool) Budget {
	budget := Budget{Cut: -1}
	lines := 1
	units := 0
	lineStart := 0
	unitsBeforeLine := 0
	for _, span := range spans {
		for i, r := range text[span.Start:span.End] {
			offset := span.Start + i
			blank := unicode.IsSpace(r)
			isDroppedReturn := normalized && strings.HasPrefix(text[offset:], "\r\n")
			if blank && units == 0 || isDroppedReturn {
				continue
			}
			if lineStart < 0 {
				lineStart = offset
			}
			if r == '\n' || r == '\r' && normalized {
				lines++
				// A line is lost even if only its trailing spaces exceed the limit.
				if units <= MaxIndexUnits {
					lineStart, unitsBeforeLine = -1, units
				}
			}
			units += utf16.RuneLen(r)
			if blank {
				continue
			}
			budget.Lines, budget.Units = lines, units
			if budget.Cut < 0 && (lines > MaxIndexLines || units > MaxIndexUnits) {
				budget.Cut, budget.LoadedUnits = lineStart, unitsBeforeLine
				// A first line that is too long is cut in its middle.
				if unitsBeforeLine == 0 {
					budget.Cut, budget.LoadedUnits = offset, MaxIndexUnits
				}
			}
		}
	}
	if budget.Cut < 0 {
		budget.LoadedUnits = budget.Units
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

// reach returns the unseen notes that the chosen entries lead to, directly or through hubs.
func reach(seen map[*File]bool, entries []Link, chosen func(Link) bool) []*File {
	var found []*File
	for _, entry := range entries {
		if chosen(entry) && !seen[entry.To] {
			seen[entry.To] = true
			found = append(append(found, entry.To), reach(seen, entry.To.Entries, func(Link) bool { return true })...)
		}
	}
	return found
}
