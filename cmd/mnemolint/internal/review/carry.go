package review

import (
	"path"
	"slices"
	"strings"

	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

func isListing(file *memory.File) bool { return file.Kind == memory.Index || file.Kind == memory.Hub }

// entryLines returns the lines of the index or a hub that list some notes, present or not, and no other. Each has its line end.
func entryLines(file *memory.File, notes map[string]bool) (lines []memory.Span) {
	if file == nil || len(notes) == 0 || !isListing(file) {
		return nil
	}
	isTheirs := map[memory.Span]bool{}
	for _, link := range slices.Concat(file.Entries, file.Links) {
		target := path.Join(path.Dir(file.Path), link.Target)
		if link.To != nil {
			target = link.To.Path
		} else if !link.Missing {
			continue
		}
		line := file.Line(link.Start)
		line.End += strings.IndexByte(file.Text[line.End:], '\n') + 1
		isWanted := notes[target] || link.To == nil && notes[target+".md"]
		if was, seen := isTheirs[line]; !seen {
			isTheirs[line], lines = isWanted && (link.InList || file.Kind == memory.Index), append(lines, line)
		} else {
			isTheirs[line] = was && isWanted
		}
	}
	slices.SortFunc(lines, func(a, b memory.Span) int { return a.Start - b.Start })
	return slices.DeleteFunc(lines, func(line memory.Span) bool { return !isTheirs[line] })
}

// carry returns one state of the folder with some changed files, and their entries, as they are in the other.
// Accepting carries them to the copy, and restoring carries them back.
func (r *Review) carry(changes []Change, from, to *memory.Folder) *memory.Folder {
	chosen, others := pathsOf(changes), pathsOf(r.Changes)
	sources, targets, written := filesOf(from), filesOf(to), map[string]string{}
	var removed []string
	for name := range chosen {
		if delete(others, name); sources[name] == nil && targets[name] != nil {
			removed = append(removed, name)
		}
	}
	for name, source := range sources {
		if target := targets[name]; chosen[name] {
			// The entries of the other notes that wait go on waiting.
			written[name] = withEntries(source, target, others)
		} else if target != nil && (isListing(source) || isListing(target)) {
			written[name] = withEntries(target, source, chosen)
		}
	}
	return to.Changed(written, removed)
}

// withEntries returns the content of a file, with the entries of some notes as another version of it has them.
func withEntries(file, other *memory.File, notes map[string]bool) string {
	own, wanted := entryLines(file, notes), entryLines(other, notes)
	if other == nil || len(own)+len(wanted) == 0 || edit.Obstacle(file) != nil {
		return file.Source()
	}
	var lines []string
	offset, whole := 0, file.Unmasked(memory.Span{End: len(file.Text)})
	for line := range strings.Lines(whole) {
		if !memory.Within(own, offset) {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
		offset += len(line)
	}
	// An entry goes below the nearest line above it that both versions have, and the blank lines that follow that.
	at := 0
	offset = 0
	for line := range strings.Lines(other.Unmasked(memory.Span{End: len(other.Text)})) {
		text := strings.TrimRight(line, "\r\n")
		if memory.Within(wanted, offset) {
			lines, at = slices.Insert(lines, at, text), at+1
		} else if i := slices.Index(lines[at:], text); i == 0 || i > 0 && text != "" {
			at += i + 1
		}
		offset += len(line)
	}
	content := strings.TrimSuffix(file.Source(), whole)
	if len(lines) > 0 {
		content += strings.Join(lines, file.Newline()) + file.Newline()
	}
	return content
}
