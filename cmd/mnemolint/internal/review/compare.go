package review

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mnemolint/lint/memory"
)

// The kinds of change.
const (
	Added   = "added"
	Changed = "changed"
	Renamed = "renamed"
	Removed = "removed"
)

// Waiting is the JSON form of a review.
type Waiting struct {
	Version int      `json:"version"`
	Changes []Change `json:"changes"`
}

// Change is what happened to one file. Paths are relative to the folder.
type Change struct {
	Path string `json:"path"`
	Kind string `json:"kind"`
	From string `json:"from,omitempty"`
	// Folder is how its folder is shown.
	Folder string `json:"folder"`
}

func (c Change) oldPath() string { return cmp.Or(c.From, c.Path) }

func filesOf(folder *memory.Folder) map[string]*memory.File {
	files := map[string]*memory.File{}
	for _, file := range folder.Targets() {
		files[file.Path] = file
	}
	return files
}

func pathsOf(changes []Change) map[string]bool {
	paths := map[string]bool{}
	for _, change := range changes {
		paths[change.Path], paths[change.oldPath()] = true, true
	}
	return paths
}

func compare(accepted, now *memory.Folder) []Change {
	var changes []Change
	var added, listings []*memory.File
	gone := filesOf(accepted)
	for _, file := range now.Targets() {
		old := gone[file.Path]
		delete(gone, file.Path)
		switch {
		case old == nil:
			added = append(added, file)
		case old.Source() == file.Source():
		case isListing(old) || isListing(file):
			listings = append(listings, file)
		case substance(old, nil) != substance(file, nil):
			changes = append(changes, Change{Path: file.Path, Kind: Changed})
		}
	}
	removed := slices.DeleteFunc(slices.Clone(accepted.Targets()), func(file *memory.File) bool { return gone[file.Path] == nil })
	changes = append(changes, pairRenames(removed, added)...)

	// The entries of those notes belong to their changes.
	notes, before := pathsOf(changes), filesOf(accepted)
	for _, file := range listings {
		if substance(before[file.Path], notes) != substance(file, notes) {
			changes = append(changes, Change{Path: file.Path, Kind: Changed})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes
}

// pairRenames takes a removed note and an added one for a rename if they say much the same.
func pairRenames(removed, added []*memory.File) (changes []Change) {
	const mostPairs = 10_000
	comparesWords := len(removed)*len(added) <= mostPairs
	for _, file := range added {
		i := slices.IndexFunc(removed, func(old *memory.File) bool { return bodyOf(old) != "" && bodyOf(old) == bodyOf(file) })
		if i < 0 && comparesWords {
			i = slices.IndexFunc(removed, func(old *memory.File) bool { return isMostlySame(bodyOf(old), bodyOf(file)) })
		}
		if i < 0 || file.Kind == memory.Index {
			changes = append(changes, Change{Path: file.Path, Kind: Added})
			continue
		}
		changes = append(changes, Change{Path: file.Path, Kind: Renamed, From: removed[i].Path})
		removed = slices.Delete(removed, i, i+1)
	}
	for _, file := range removed {
		changes = append(changes, Change{Path: file.Path, Kind: Removed})
	}
	return changes
}

func isMostlySame(old, now string) bool {
	counts, shared := map[string]int{}, 0
	for _, word := range wordsOf(old) {
		counts[word]++
	}
	for _, word := range wordsOf(now) {
		if counts[word]--; counts[word] >= 0 {
			shared += len(word)
		}
	}
	return 5*shared > 4*max(len(old), len(now))
}

func bodyOf(file *memory.File) string { return strings.TrimSpace(file.Text[file.Frontmatter.End:]) }

// substance is what a file says, less the entries of some notes. Line ends, blank lines and Claude Code's
// rewriting of a header do not change it. It holds secrets, so it is never printed as it is.
func substance(file *memory.File, withoutEntriesOf map[string]bool) string {
	if file == nil {
		return ""
	} else if file.Err != nil {
		return "(" + file.Err.Error() + ")\n"
	}
	lines, start := headerOf(file)
	entries := entryLines(file, withoutEntriesOf)
	for line := range strings.Lines(file.Unmasked(memory.Span{Start: start, End: len(file.Text)})) {
		if text := strings.TrimRight(line, " \t\r\n"); text != "" && !memory.Within(entries, start) {
			lines = append(lines, text+"\n")
		}
		start += len(line)
	}
	return strings.Join(lines, "")
}

var (
	notInSlug = regexp.MustCompile(`[^a-z0-9]+`)
	listMarks = regexp.MustCompile(`(^|\s)- |[,"'\[\]{}]`)
)

// headerOf returns a line for each field that a reader would miss, and where the rest of the file starts.
func headerOf(file *memory.File) (lines []string, end int) {
	if file.Kind == memory.Index || file.Frontmatter.Faults != nil {
		return nil, 0
	}
	for _, field := range file.Frontmatter.Fields {
		key, value := strings.TrimPrefix(field.Key, "metadata."), file.WholeValue(field.Key)
		switch {
		case slices.Contains([]string{"metadata", "node_type", "originSessionId", "modified"}, key), strings.Contains(key, "."):
			continue
		case field.Nested:
			value = strings.Join(strings.Fields(listMarks.ReplaceAllString(nestedValue(file, field), " ")), " ")
		case file.SharesLineWithSecret(field.ValueSpan):
			value = file.Unmasked(field.ValueSpan)
		case key == "name":
			value = strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(value), "-"), "-")
		}
		if value != "" {
			lines = append(lines, key+": "+value+"\n")
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines), file.Frontmatter.End
}

// nestedValue returns a list or a mapping as it is written, up to the next key of its own depth.
func nestedValue(file *memory.File, field memory.Field) string {
	end := file.Frontmatter.End
	for _, next := range file.Frontmatter.Fields {
		if next.KeySpan.Start > field.KeySpan.Start && !strings.HasPrefix(next.Key, field.Key+".") {
			end = min(end, next.KeySpan.Start)
		}
	}
	return strings.Trim(file.Unmasked(memory.Span{Start: field.KeySpan.End, End: end}), ":- \r\n")
}
