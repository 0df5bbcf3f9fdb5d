package memory

import (
	"strings"
)

// MergeConflicts returns each unresolved merge outside code, from its opening
// marker to the end of its closing one. Markers left on their own count too.
func (f *File) MergeConflicts() []Span {
	const opening, closing = "<<<<<<<", ">>>>>>>"
	if !strings.Contains(f.Text, opening) && !strings.Contains(f.Text, closing+" ") {
		return nil
	}
	var conflicts []Span
	open := false
	for start := 0; start < len(f.Text); start = nextLine(f.Text, start) {
		line := trimSpan(f.Text, Span{start, lineEnd(f.Text, start)})
		marker, label, _ := strings.Cut(f.Slice(line), " ")
		switch {
		case line.Start > start || marker != opening && marker != closing:
		case marker == closing && open:
			conflicts[len(conflicts)-1].End = line.End
			open = false
		// A lone ">>>>>>>" followed by a sentence is a nested block quote, not a merge marker.
		case f.InFence(start), marker == closing && (label == "" || strings.Contains(label, " ")):
		default:
			conflicts = append(conflicts, line)
			open = marker == opening
		}
	}
	return conflicts
}
