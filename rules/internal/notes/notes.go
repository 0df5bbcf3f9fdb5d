// Package notes holds what several rules ask of a folder's notes.
package notes

import (
	"path"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
)

// Each calls check for each ordinary note that could be read: hubs are left out.
func Each(pass *lint.Pass, check func(*memory.File)) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		if note.Kind == memory.Note {
			check(note)
		}
	})
}

// Prose returns the one text analysis that the rules of a run share.
func Prose(pass *lint.Pass) *prose.Notes { return lint.Shared(pass, readProse) }

func readProse(pass *lint.Pass) *prose.Notes { return prose.Read(pass.Folder) }

// TypeFields returns the fields that give a note's type: the flat one, then the nested one.
func TypeFields(note *memory.File) []memory.Field {
	var fields []memory.Field
	for _, key := range []string{"type", "metadata.type"} {
		if field, found := note.Frontmatter.Field(key); found {
			fields = append(fields, field)
		}
	}
	return fields
}

// HasValue reports whether a field holds anything.
func HasValue(field memory.Field) bool { return field.Nested || strings.TrimSpace(field.Value) != "" }

// HasMergeInFrontmatter reports whether what is wrong with a note's frontmatter is sync-conflict's to say.
func HasMergeInFrontmatter(note *memory.File) bool {
	conflicts := note.MergeConflicts()
	return len(conflicts) > 0 && conflicts[0].Start <= note.Frontmatter.End
}

// Namesakes returns the notes that a link to a missing one may have meant:
// those with its file name in another directory.
func Namesakes(pass *lint.Pass, link memory.Link) []lint.Related {
	var related []lint.Related
	found := pass.Folder.Find(path.Base(link.Target))
	for _, note := range found[:min(len(found), 3)] {
		if path.Base(note.Path) == path.Base(link.Target) {
			related = append(related, lint.Related{File: note, Message: "has that file name"})
		}
	}
	return related
}
