package review

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

// The kinds of change.
const (
	Added   = "added"
	Changed = "changed"
	Renamed = "renamed"
	Removed = "removed"
)

// Change is what happened to one file. Paths are relative to the folder.
type Change struct {
	Path string `json:"path"`
	Kind string `json:"kind"`
	From string `json:"from,omitempty"`
	// Folder is the folder's path as it is printed.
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
		case !slices.Equal(substance(old, nil), substance(file, nil)):
			changes = append(changes, Change{Path: file.Path, Kind: Changed})
		}
	}
	removed := slices.DeleteFunc(slices.Clone(accepted.Targets()), func(file *memory.File) bool {
		return gone[file.Path] == nil
	})
	changes = append(changes, pairRenames(removed, added)...)

	// A changed note's entry is part of that note's change, not a change of the index.
	notes := pathsOf(changes)
	before := filesOf(accepted)
	for _, file := range listings {
		if !slices.Equal(substance(before[file.Path], notes), substance(file, notes)) {
			changes = append(changes, Change{Path: file.Path, Kind: Changed})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes
}

// substance returns the lines of a file that matter to a reader, without the entries of some notes. It leaves out line
// ends, blank lines and Claude Code's rewriting of a header. The lines hold secrets, so they are never printed as they
// are.
func substance(file *memory.File, withoutEntriesOf map[string]bool) []string {
	if file == nil {
		return nil
	}
	if file.Err != nil {
		return []string{"(" + file.Err.Error() + ")"}
	}
	lines, bodyStart := headerOf(file)
	for _, it := range itemsOf(file) {
		if it.start >= bodyStart && !it.belongsTo(withoutEntriesOf) {
			lines = append(lines, nonBlankLines(it.text)...)
		}
	}
	return lines
}

func nonBlankLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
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
		key := strings.TrimPrefix(field.Key, "metadata.")
		value := file.WholeValue(field.Key)
		switch {
		case edit.IsBookkeeping(key), strings.Contains(key, "."):
			continue
		case field.Nested:
			value = strings.Join(strings.Fields(listMarks.ReplaceAllString(nestedValue(file, field), " ")), " ")
		case file.SharesLineWithSecret(field.ValueSpan):
			value = file.Unmasked(field.ValueSpan)
		case key == "name":
			value = strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(value), "-"), "-")
		}
		if value != "" {
			lines = append(lines, key+": "+value)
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
