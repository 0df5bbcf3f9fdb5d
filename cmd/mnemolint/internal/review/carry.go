package review

import (
	"slices"
	"strings"

	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

// carry copies some changed files and their entries from one state of a folder to another, and returns the result.
// Accepting copies into the accepted copy, and restoring copies back out of it.
func (r *Review) carry(changes []Change, from, to *memory.Folder) *memory.Folder {
	chosen := pathsOf(changes)
	others := pathsOf(r.Changes)
	sources := filesOf(from)
	targets := filesOf(to)
	var removed []string
	for name := range chosen {
		delete(others, name)
		if sources[name] == nil && targets[name] != nil {
			removed = append(removed, name)
		}
	}
	written := map[string]string{}
	for name, source := range sources {
		target := targets[name]
		if chosen[name] {
			// The entries of the other changed notes are not carried.
			written[name] = withEntries(source, target, others)
		} else if target != nil && (isListing(source) || isListing(target)) {
			written[name] = withEntries(target, source, chosen)
		}
	}
	return to.Changed(written, removed)
}

// withEntries returns the content of a file, with the entries of some notes as another version of the file has them.
func withEntries(file, other *memory.File, notes map[string]bool) string {
	if other == nil || len(notes) == 0 || !isListing(file) && !isListing(other) || edit.Obstacle(file) != nil {
		return file.Source()
	}
	isChosen := func(it item) bool { return it.belongsTo(notes) }
	own := itemsOf(file)
	theirs := itemsOf(other)
	if !slices.ContainsFunc(own, isChosen) && !slices.ContainsFunc(theirs, isChosen) {
		return file.Source()
	}
	kept := slices.DeleteFunc(own, isChosen)
	inserted := insertionPoints(kept, theirs, isChosen)
	newline := file.Newline()
	toOwnNewline := strings.NewReplacer("\r\n", newline, "\n", newline)
	var content strings.Builder
	byteOrderMark := strings.TrimSuffix(file.Source(), file.Unmasked(memory.Span{End: len(file.Text)}))
	content.WriteString(byteOrderMark)
	for i := range len(kept) + 1 {
		for _, it := range inserted[i] {
			content.WriteString(toOwnNewline.Replace(it.text) + newline)
		}
		if i < len(kept) {
			content.WriteString(kept[i].text + newline)
		}
	}
	return content.String()
}

// insertionPoints decides where in kept each chosen item of theirs goes. The result is keyed by the index in kept
// before which to insert. An entry stays under its heading if kept has that heading.
func insertionPoints(kept, theirs []item, isChosen func(item) bool) map[int][]item {
	anchors := anchorsOf(kept)
	// For each item of theirs, below holds the position in kept of the next shared entry under the same heading, or -1.
	below := make([]int, len(theirs)+1)
	below[len(theirs)] = -1
	for i, it := range slices.Backward(theirs) {
		below[i] = -1
		position, found := anchors[keyOf(it)]
		if found && it.notes != nil {
			below[i] = position
		} else if i+1 < len(theirs) && theirs[i+1].heading == it.heading {
			below[i] = below[i+1]
		}
	}
	points := map[int][]item{}
	// above is the position after the last item that both versions share, or -1. isAdjacent is
	// set if the previous item was shared.
	above, isAdjacent := -1, false
	for i, it := range theirs {
		position, found := anchors[keyOf(it)]
		switch {
		case isChosen(it):
			at := fallbackPoint(kept, above)
			if !isAdjacent && below[i] >= 0 {
				at = below[i]
			}
			points[at] = append(points[at], it)
		case it.isBlank():
			if isAdjacent && above < len(kept) && kept[above].isBlank() {
				above++
			}
		case found:
			above = position + 1
			isAdjacent = true
		default:
			isAdjacent = false
		}
	}
	return points
}

// fallbackPoint returns above if it is known. Otherwise it returns the place of the first entry, or the end,
// so that nothing goes above the file's header and title.
func fallbackPoint(kept []item, above int) int {
	if above >= 0 {
		return above
	}
	first := slices.IndexFunc(kept, func(it item) bool { return it.notes != nil })
	if first < 0 {
		return len(kept)
	}
	return first
}

// keyOf identifies an item across versions of a file. An entry is identified by its notes, so it may be reworded.
func keyOf(it item) string {
	if it.notes != nil {
		return it.heading + "\n" + strings.Join(it.notes, "\n")
	}
	return it.heading + "\n" + strings.TrimSpace(it.text)
}

// anchorsOf maps each item's key to its position. If several items have one key, the last wins.
func anchorsOf(items []item) map[string]int {
	anchors := map[string]int{}
	for i, it := range items {
		if !it.isBlank() {
			anchors[keyOf(it)] = i
		}
	}
	return anchors
}
