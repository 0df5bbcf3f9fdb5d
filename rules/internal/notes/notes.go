// Package notes holds what several rules ask of a folder's notes.
package notes

import (
	"slices"
	"strings"
	"unicode"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

// Each calls check for each ordinary note that could be read: hubs are left out.
func Each(pass *lint.Pass, check func(*memory.File)) {
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		if note.Kind == memory.Note {
			check(note)
		}
	})
}

// EachLive is like Each, but skips retired notes.
func EachLive(pass *lint.Pass, check func(*memory.File)) {
	Each(pass, func(note *memory.File) {
		if !note.Retired() {
			check(note)
		}
	})
}

// Editor returns the one editor that the rules of a run share.
func Editor(pass *lint.Pass) *edit.Editor { return lint.Shared(pass, newEditor) }

func newEditor(pass *lint.Pass) *edit.Editor {
	return edit.NewEditor(pass.Folder, edit.Options{
		Types: pass.Types(), Prose: pass.Prose(), Ignored: pass.Repository.Ignores, Doubt: pass.Doubt,
	})
}

// TypeFields returns the fields that give a note's type: the flat one, then the nested one.
func TypeFields(note *memory.File) []memory.Field {
	var fields []memory.Field
	for _, key := range []string{"type", "metadata.type"} {
		field, found := note.Frontmatter.Field(key)
		if found {
			fields = append(fields, field)
		}
	}
	return fields
}

// HasValue reports whether a field holds anything.
func HasValue(field memory.Field) bool { return field.Nested || strings.TrimSpace(field.Value) != "" }

// HasMergeInFrontmatter reports whether a note's frontmatter holds merge markers, which sync-conflict reports.
func HasMergeInFrontmatter(note *memory.File) bool {
	conflicts := note.MergeConflicts()
	return len(conflicts) > 0 && conflicts[0].Start <= note.Frontmatter.End
}

// Namesakes returns the notes that a link to a missing one may have meant:
// those with its file name in another directory.
func Namesakes(pass *lint.Pass, link memory.Link) []lint.Related {
	var related []lint.Related
	found := pass.Folder.Namesakes(link)
	for _, note := range found[:min(len(found), 3)] {
		related = append(related, lint.Related{File: note, Message: "has that file name"})
	}
	return related
}

// WasWritten reports whether a wikilink that leads nowhere led to a note at the revision that the
// folder is compared with.
func WasWritten(pass *lint.Pass, from *memory.File, link memory.Link) bool {
	if pass.Earlier == nil {
		return false
	}
	then := pass.Earlier.Find(from.Path)
	return len(pass.Earlier.Find(link.Target)) > 0 || len(then) == 1 &&
		slices.ContainsFunc(then[0].Links, func(old memory.Link) bool {
			return old.Target == link.Target && old.Note() != nil
		})
}

// StrayType finds a "type" line in span that YAML does not read as a field. Adding another type could contradict it.
func StrayType(note *memory.File, span memory.Span) (offset int, found bool) {
	const headerLines = 20
	offset = span.Start
	for i, line := range strings.SplitAfterN(note.Slice(span), "\n", headerLines+1) {
		key := strings.ToLower(strings.TrimLeftFunc(line, func(r rune) bool { return !unicode.IsLetter(r) }))
		if i == headerLines || strings.HasPrefix(line, "```") {
			break
		}
		rest, isType := strings.CutPrefix(key, "type")
		if isType && strings.IndexAny(strings.TrimLeft(rest, "*\"' \u00a0\u202f"), ":=：") == 0 {
			return offset, true
		}
		offset += len(line)
	}
	return 0, false
}

// HasPinKey reports whether a note says pinned, true or false. Claude Code keeps such a note without a type.
func HasPinKey(note *memory.File) bool {
	return slices.ContainsFunc(note.Frontmatter.Fields, func(field memory.Field) bool {
		return strings.TrimPrefix(field.Key, "metadata.") == "pinned" &&
			(strings.EqualFold(field.Value, "true") || strings.EqualFold(field.Value, "false"))
	})
}
