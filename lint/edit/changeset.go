// Package edit changes a memory folder in memory, and knows how its entries,
// links and frontmatter are written. It writes nothing to disk.
package edit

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

// Changeset is what is to happen to the files of one folder, all together or not at all.
type Changeset struct {
	folder  *memory.Folder
	edits   map[*memory.File][]Edit
	created map[string]string
	// destinations holds the new path of a renamed file, and "" for a deleted one.
	destinations map[*memory.File]string
	// dropped holds the text that is meant to go; any other must still be somewhere afterwards.
	dropped []string
}

// New returns a changeset that changes nothing yet.
func New(folder *memory.Folder) *Changeset {
	return &Changeset{folder: folder, edits: map[*memory.File][]Edit{}, created: map[string]string{}, destinations: map[*memory.File]string{}}
}

// Edit adds edits to a file, or to the stand-in for a missing index, which it then creates.
// They may come in any order; insertions at one place are made in the order given.
func (c *Changeset) Edit(file *memory.File, edits ...Edit) {
	c.edits[file] = append(c.edits[file], edits...)
}

// replace is an edit whose old text is meant to go.
func (c *Changeset) replace(file *memory.File, span memory.Span, text string) {
	// A word that touches the span may run into the new text, as it always does in Chinese.
	inWord := func(r rune) bool { return !words.IsSeparator(r) }
	start, end := len(strings.TrimRightFunc(file.Text[:span.Start], inWord)), len(file.Text)-len(strings.TrimLeftFunc(file.Text[span.End:], inWord))
	c.dropped = append(c.dropped, file.Unmasked(memory.Span{Start: start, End: end}))
	c.Edit(file, Edit{span, text})
}

// Create adds a new file.
func (c *Changeset) Create(path, source string) { c.created[path] = source }

// Delete removes a file.
func (c *Changeset) Delete(file *memory.File) { c.destinations[file] = "" }

// Rename moves a file, with its edits, to another path in the folder.
func (c *Changeset) Rename(file *memory.File, path string) { c.destinations[file] = path }

// Apply returns the folder as the changes would leave it. It fails if edits
// overlap, a path is taken, a file could no longer be parsed, or the index would be cut.
func (c *Changeset) Apply() (*memory.Folder, error) {
	after, err := c.apply()
	if err != nil {
		return nil, err
	}
	return after, checkLoads(c.folder, after)
}

func checkLoads(before, after *memory.Folder) error {
	if after.Budget().Cut >= 0 && before.Budget().Cut < 0 {
		return fmt.Errorf("the change would take %s past its load limit", after.Index.Path)
	}
	return nil
}

func (c *Changeset) apply() (*memory.Folder, error) {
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
func (c *Changeset) sources() (map[string]string, error) {
	written := map[string]string{}
	claim := func(path, source string) error {
		if _, twice := written[path]; twice || !fs.ValidPath(path) {
			return fmt.Errorf("%s is not a free path in the folder", path)
		}
		written[path] = source
		return nil
	}
	for _, file := range c.files() {
		path, moved := c.destinations[file]
		edits, edited := c.edits[file]
		if moved && path == "" || !moved && !edited {
			continue
		}
		source, err := applyEdits(file, edits)
		if err = cmp.Or(err, claim(cmp.Or(path, file.Path), source)); err != nil {
			return nil, err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(c.created)) {
		if err := claim(path, c.created[path]); err != nil {
			return nil, err
		}
	}
	for _, file := range c.folder.Targets() {
		_, overwritten := written[file.Path]
		_, moved := c.destinations[file]
		if _, edited := c.edits[file]; overwritten && !moved && !edited {
			return nil, fmt.Errorf("%s exists already", file.Path)
		}
	}
	return written, nil
}

func (c *Changeset) files() []*memory.File {
	if c.folder.Index.Missing {
		return append(c.folder.Targets(), c.folder.Index)
	}
	return c.folder.Targets()
}

// Obstacle says why a file must not be edited, or returns nil.
func Obstacle(file *memory.File) error {
	switch {
	case file.Err != nil:
		return fmt.Errorf("%s %w", file.Path, file.Err)
	case !strings.HasSuffix(file.Source(), file.Unmasked(memory.Span{End: len(file.Text)})), !utf8.ValidString(file.Source()):
		return errors.New(file.Path + " is UTF-16, and only UTF-8 is written; save it as UTF-8")
	case len(file.MergeConflicts()) > 0:
		return errors.New(file.Path + " holds an unresolved merge")
	}
	return nil
}

// Validate says why edits cannot be made to a file in the order given, or returns nil.
func Validate(file *memory.File, edits []Edit) error {
	done := 0
	for _, edit := range edits {
		switch span := edit.Span; {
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
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End) })
	if err := cmp.Or(Obstacle(file), Validate(file, edits)); err != nil {
		return "", err
	}
	byteOrderMark := file.Source()[:len(file.Source())-len(file.Text)]
	return byteOrderMark + splice(file, memory.Span{End: len(file.Text)}, edits), nil
}

// splice returns a span of a file, secrets included, with edits made. They are in order and lie within it.
func splice(file *memory.File, span memory.Span, edits []Edit) string {
	var text strings.Builder
	for _, edit := range edits {
		text.WriteString(file.Unmasked(memory.Span{Start: span.Start, End: edit.Span.Start}))
		text.WriteString(edit.Text)
		span.Start = edit.Span.End
	}
	return text.String() + file.Unmasked(span)
}

func (c *Changeset) checkUnharmed(after *memory.Folder, written map[string]string) error {
	faults := map[string]int{}
	for _, file := range c.folder.Targets() {
		faults[cmp.Or(c.destinations[file], file.Path)] = len(file.Frontmatter.Faults)
	}
	for _, file := range after.Targets() {
		if _, changed := written[file.Path]; changed && file.Err != nil {
			return fmt.Errorf("after the change %s %w", file.Path, file.Err)
		} else if changed && len(file.Frontmatter.Faults) > faults[file.Path] {
			return fmt.Errorf("the change would break the frontmatter of %s", file.Path)
		}
	}
	return nil
}
