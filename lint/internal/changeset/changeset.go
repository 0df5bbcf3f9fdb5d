// Package changeset edits, creates, deletes and renames the files of a folder, in memory.
package changeset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// Edit replaces a span of a file's Text.
type Edit struct {
	Span memory.Span
	Text string
}

// Insert returns the edit that adds text at offset.
func Insert(offset int, text string) Edit { return Edit{memory.Span{Start: offset, End: offset}, text} }

// Set is a group of changes to the files of one folder, which are applied together or not at all.
type Set struct {
	folder  *memory.Folder
	edits   map[*memory.File][]Edit
	created map[string]string
	// originals maps an imported file's path to its source file, whose existing faults it is allowed to keep.
	originals map[string]*memory.File
	// destinations holds the new path of a renamed file, and "" for a deleted one.
	destinations map[*memory.File]string
	// Dropped holds the text that is removed on purpose. The gate requires all other text to survive.
	Dropped []string
}

// New returns a changeset that changes nothing yet.
func New(folder *memory.Folder) *Set {
	return &Set{
		folder:       folder,
		edits:        map[*memory.File][]Edit{},
		created:      map[string]string{},
		originals:    map[string]*memory.File{},
		destinations: map[*memory.File]string{},
	}
}

// Edit adds edits to a file. Editing a missing index creates it. Edits may be in any order, and insertions at one
// offset keep the order given.
func (c *Set) Edit(file *memory.File, edits ...Edit) {
	c.edits[file] = append(c.edits[file], edits...)
}

// Replace adds an edit, and records its old text as removed on purpose.
func (c *Set) Replace(file *memory.File, span memory.Span, text string) {
	c.Dropped = append(c.Dropped, WordsAt(file, span))
	c.Edit(file, Edit{span, text})
}

// WordsAt returns the text of a span, extended to whole words. A replacement can merge with adjacent letters into a new
// word, as it always does in Chinese.
func WordsAt(file *memory.File, span memory.Span) string {
	inWord := func(r rune) bool { return !words.IsSeparator(r) }
	start := len(strings.TrimRightFunc(file.Text[:span.Start], inWord))
	end := len(file.Text) - len(strings.TrimLeftFunc(file.Text[span.End:], inWord))
	return file.Unmasked(memory.Span{Start: start, End: end})
}

// Create adds a new file.
func (c *Set) Create(path, source string) { c.created[path] = source }

// Copy is like Create, for a file imported from another folder.
func (c *Set) Copy(original *memory.File, path, source string) {
	c.created[path], c.originals[path] = source, original
}

// Delete removes a file.
func (c *Set) Delete(file *memory.File) { c.destinations[file] = "" }

// Rename moves a file, with its edits, to another path in the folder.
func (c *Set) Rename(file *memory.File, path string) { c.destinations[file] = path }

// Apply returns the folder as the changes would leave it. It fails if edits overlap, a path is
// taken, or a file could no longer be parsed.
func (c *Set) Apply() (*memory.Folder, error) {
	written, err := c.sources()
	if err != nil {
		return nil, err
	}
	var removed []string
	for file := range c.destinations {
		removed = append(removed, file.Path)
	}
	after := c.folder.Changed(written, removed)
	return after, c.checkUnharmed(after, written)
}

// sources returns the content of each file that is written, by its path.
func (c *Set) sources() (map[string]string, error) {
	written := map[string]string{}
	claim := func(path, source string, by *memory.File) error {
		_, twice := written[path]
		if twice || !fs.ValidPath(path) {
			return fmt.Errorf("%s is not a free path in the folder", path)
		}
		holder := c.folder.At(path)
		_, leaves := c.destinations[holder]
		if holder != nil && holder != by && !leaves {
			return fmt.Errorf("%s exists already", holder.Path)
		}
		written[path] = source
		return nil
	}
	touched := slices.AppendSeq(slices.Collect(maps.Keys(c.edits)), maps.Keys(c.destinations))
	slices.SortFunc(touched, func(a, b *memory.File) int { return strings.Compare(a.Path, b.Path) })
	for _, file := range slices.Compact(touched) {
		if err := CheckCurrent(c.folder, file); err != nil {
			return nil, err
		}
		path, moved := c.destinations[file]
		if moved && path == "" {
			continue
		}
		source, err := applyEdits(file, c.edits[file])
		if err == nil {
			err = claim(cmp.Or(path, file.Path), source, file)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(c.created)) {
		if err := claim(path, c.created[path], nil); err != nil {
			return nil, err
		}
	}
	return written, nil
}

// CheckCurrent returns an error if a file belongs to an earlier state of the folder, so that its
// offsets and links may be stale.
func CheckCurrent(folder *memory.Folder, files ...*memory.File) error {
	for _, file := range files {
		if file != folder.Index && file != folder.At(file.Path) && !slices.Contains(folder.Targets(), file) {
			return fmt.Errorf("%s belongs to an earlier state of the folder; look it up again with Folder.At",
				file.Path)
		}
	}
	return nil
}

// IsEmpty reports whether nothing is to change.
func (c *Set) IsEmpty() bool { return len(c.edits)+len(c.created)+len(c.destinations) == 0 }

// EditsOf returns the edits of a file so far.
func (c *Set) EditsOf(file *memory.File) []Edit { return c.edits[file] }

// Obstacle returns an error if a file must not be edited.
func Obstacle(file *memory.File) error {
	switch {
	case file.Err != nil:
		return fmt.Errorf("%s %w", file.Path, file.Err)
	case !utf8.ValidString(file.Source()):
		return errors.New(file.Path + " is UTF-16, and only UTF-8 is written; save it as UTF-8")
	case len(file.MergeConflicts()) > 0:
		return errors.New(file.Path + " holds an unresolved merge")
	}
	return nil
}

// Validate returns an error if the edits cannot be applied to a file in the order given.
func Validate(file *memory.File, edits []Edit) error {
	done := 0
	for _, edit := range edits {
		span := edit.Span
		switch {
		case span.Start < 0 || span.End < span.Start || span.End > len(file.Text):
			return fmt.Errorf("an edit of bytes %d to %d lies outside %s", span.Start, span.End, file.Path)
		case span.Start < done:
			return fmt.Errorf("the edits of %s overlap or are out of order at byte %d", file.Path, span.Start)
		}
		done = edit.Span.End
	}
	return nil
}

func applyEdits(file *memory.File, edits []Edit) (string, error) {
	if len(edits) == 0 && file.Err == nil {
		return file.Source(), nil
	}
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
	if err := cmp.Or(Obstacle(file), Validate(file, edits)); err != nil {
		return "", err
	}
	byteOrderMark := file.Source()[:len(file.Source())-len(file.Text)]
	return byteOrderMark + Splice(file, memory.Span{End: len(file.Text)}, edits), nil
}

// Splice returns the unmasked text of a span with edits applied. The edits must be sorted and inside the span.
func Splice(file *memory.File, span memory.Span, edits []Edit) string {
	var text strings.Builder
	for _, edit := range edits {
		text.WriteString(file.Unmasked(memory.Span{Start: span.Start, End: edit.Span.Start}))
		text.WriteString(edit.Text)
		span.Start = edit.Span.End
	}
	return text.String() + file.Unmasked(span)
}

func (c *Set) checkUnharmed(after *memory.Folder, written map[string]string) error {
	faults := map[string]int{}
	for path, file := range c.originals {
		faults[path] = len(file.Frontmatter.Faults)
	}
	for file, path := range c.destinations {
		faults[path] = len(file.Frontmatter.Faults)
	}
	for file := range c.edits {
		faults[file.Path] = len(file.Frontmatter.Faults)
	}
	for _, path := range slices.Sorted(maps.Keys(written)) {
		file := after.At(path)
		switch {
		case file == nil:
			return fmt.Errorf("%s would be taken for a conflict copy; choose another name", path)
		case file.Err != nil:
			return fmt.Errorf("after the change %s %w", path, file.Err)
		case len(file.Frontmatter.Faults) > faults[path]:
			return fmt.Errorf("the change would break the frontmatter of %s", path)
		}
	}
	return nil
}

// Creates reports whether a new file is to be at a path.
func (c *Set) Creates(path string) bool { return c.created[path] != "" }
