package memory

import (
	"cmp"
	"path"
	"strings"
	"sync"
)

// Kind is the part that a file plays in its folder.
type Kind uint8

// The kinds of file.
const (
	// Note is an ordinary note.
	Note Kind = iota
	// Hub is a listed note that lists other notes: a map of content.
	Hub
	// Index is MEMORY.md.
	Index
	// ConflictCopy is a second version of a file, left by a sync tool.
	ConflictCopy
)

// File is one parsed markdown file. Treat it as read-only.
type File struct {
	// Path is relative to the folder, with forward slashes.
	Path string
	Kind Kind
	// Text is the content that every Span refers to. It has no byte order
	// mark, and each byte of a secret is replaced by "x", so that nothing
	// built from it can repeat one.
	Text string
	// Err says why the file could not be parsed; Text is then empty.
	Err error
	// Missing marks the stand-in for an index that does not exist.
	Missing bool
	// Excluded marks a file that is only there to be linked to.
	Excluded bool
	// Listed tells whether the index or a hub has an entry for the file.
	Listed bool

	Frontmatter Frontmatter
	// Blocks, Links, Comments and Secrets are in order of position.
	Blocks   []Block
	Links    []Link
	Comments []Span
	Secrets  []Secret
	// Images holds the pictures that the file shows. They are not resolved.
	Images []Link
	// Definitions holds the link reference definitions, such as "[r]: kiln.md". Each Span covers the whole definition,
	// which may have several lines. They are not resolved.
	Definitions []Link
	// Entries are the links and citations by which the index or a hub lists
	// notes. A note shaped like a hub has them even while it is unlisted.
	Entries []Link

	// position is the file's index among all files of its folder.
	position int
	dir      string
	// keys are the path, the stem and the name in NFC, and linkKeys the nameKey of each link's target.
	keys     struct{ path, stem, name string }
	linkKeys []uint32
	retired  bool
	// suspected marks a conflict copy that was recognised by its content, so that an edit can
	// make it an ordinary note again.
	suspected bool
	// decoded is source as UTF-8, with the offsets of Text.
	source, decoded string
	fences          []Span
	milestones      []milestone
	measured        sync.Once
}

// Secret is a credential that was masked in a file's text.
type Secret struct {
	Span
	// Kind describes the secret, such as "a GitHub token". It is empty for an unlabelled repeat
	// of a secret found elsewhere in the folder.
	Kind string
}

// Source returns the file as it was read, secrets included. Never print it.
func (f *File) Source() string { return f.source }

// Unmasked returns what span covers as it was written, secrets included. Never print it.
func (f *File) Unmasked(span Span) string { return f.decoded[span.Start:span.End] }

// Slice returns the text that span covers.
func (f *File) Slice(span Span) string { return f.Text[span.Start:span.End] }

// Stem returns the file's name without directory and extension.
func (f *File) Stem() string { return trimMarkdownExtension(path.Base(f.Path)) }

// Name returns the frontmatter's name, or "".
func (f *File) Name() string { return f.value("name") }

// Description returns the frontmatter's description, or "".
func (f *File) Description() string { return f.value("description") }

// Type returns the note's type as written, valid or not, or "".
func (f *File) Type() string {
	flat := f.value("type")
	if flat != "" {
		return flat
	}
	return f.value("metadata.type")
}

// TypeFromName returns the type that a name like feedback_no_mocks.md gives, or "".
func (f *File) TypeFromName() string {
	noteType, _ := cutTypePrefix(f.Stem())
	return noteType
}

// Session returns the id of the Claude Code session that wrote the note, or "".
func (f *File) Session() string {
	return cmp.Or(f.value("metadata.originSessionId"), f.value("originSessionId"))
}

// Empty reports whether a note has no body and no description. Headings count as a body, and comments do not.
func (f *File) Empty() bool { return len(f.Blocks) == 0 && f.WholeValue("description") == "" }

// NeedsEntry reports whether a note is unlisted, and ought to be listed.
func (f *File) NeedsEntry() bool { return !f.Listed && f.Err == nil && !f.Pinned() && !f.retired }

// Retired reports whether a note lies under a directory called archive or archived.
func (f *File) Retired() bool { return f.retired }

// Pinned reports whether the note says pinned: true, at the top or under metadata.
func (f *File) Pinned() bool {
	return strings.EqualFold(f.value("pinned"), "true") || strings.EqualFold(f.value("metadata.pinned"), "true")
}

// Newline returns the line end of the file's first line, or "\n" if it has none.
func (f *File) Newline() string {
	end := strings.IndexByte(f.decoded, '\n')
	switch {
	case end > 0 && f.decoded[end-1] == '\r':
		return "\r\n"
	case hasOnlyCarriageReturns(f.decoded):
		return "\r"
	}
	return "\n"
}

func (f *File) value(key string) string {
	field, _ := f.Frontmatter.Field(key)
	return strings.TrimSpace(field.Value)
}

func (f *File) isNote() bool { return f.Kind == Note || f.Kind == Hub }

func trimMarkdownExtension(name string) string {
	if isMarkdown(name) {
		return name[:len(name)-len(".md")]
	}
	return name
}
