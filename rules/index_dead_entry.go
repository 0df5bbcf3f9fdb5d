package rules

import (
	"fmt"
	"path"
	"slices"

	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/index"
	"mnemolint/rules/internal/notes"
)

var indexDeadEntry = lint.Rule{
	Name: "index-dead-entry", Severity: lint.Error, Check: checkIndexDeadEntry,
	Task: "Remove or repair %s", Noun: "dead entry", Traits: lint.Structural,
}

func checkIndexDeadEntry(pass *lint.Pass) {
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		for _, link := range file.Links {
			if file.IsDeadEntry(link) {
				pass.Report(deadEntry(pass, file, link))
			}
		}
	})
}

func deadEntry(pass *lint.Pass, file *memory.File, link memory.Link) lint.Finding {
	finding := lint.Finding{
		File: file, Span: link.Span, Subject: link.Target,
		Message: fmt.Sprintf("entry for %s, which does not exist", wording.Quote(link.Target)),
		Help:    "Restore the note, point the entry at its new name, or remove the entry.",
		Related: notes.Namesakes(pass, link),
	}
	successor, found := lint.Shared(pass, findSuccessors)[entryAt{file, link.Start}]
	if found {
		finding.Help = "Point it at " + successor.Note.Path + "."
		finding.Fix = lint.NewFix(successor.Edits...)
		finding.Fix.Unsafe = !successor.Sure
		if !successor.Sure {
			finding.Related = []lint.Related{{File: successor.Note, Message: "seems to be the same note, renamed"}}
		}
		room := index.Room(pass)
		if file.Kind == memory.Index && room.LoadedUnits+len(successor.Note.Path) > memory.MaxIndexUnits {
			return finding.WithoutFix("the longer link would not fit in the index")
		}
		return finding
	}
	line, alone := edit.OwnLine(file, link)
	listsNothingElse := alone && link.Leads && len(file.LinksIn(line)) <= 1 && len(file.EntriesIn(line)) == 0
	switch {
	case !listsNothingElse || !staysHub(file) || finding.Related != nil:
	case lint.Shared(pass, findBlindness) == blind || pass.Repository.MayHold(path.Base(link.Target)):
		return finding.WithoutFix("the note may exist where mnemolint cannot see it")
	default:
		finding.Fix = &lint.Fix{Unsafe: true, Edits: []lint.Edit{{Span: line}}}
	}
	return finding
}

type entryAt struct {
	file   *memory.File
	offset int
}

type successors map[entryAt]edit.Successor

func findSuccessors(pass *lint.Pass) successors {
	found := successors{}
	for _, successor := range notes.Editor(pass).Successors() {
		found[entryAt{successor.In, successor.Entry.Start}] = successor
	}
	return found
}

// blindness records whether part of the folder was unreadable, so that a missing note may exist after all.
type blindness bool

const blind blindness = true

func findBlindness(pass *lint.Pass) blindness {
	return blindness(slices.ContainsFunc(pass.Folder.Notes, func(note *memory.File) bool {
		return note.Err != nil && !note.Listed
	}))
}

// staysHub reports whether a file would still be a hub without its broken entries. If not,
// removing them would unlist its other notes.
func staysHub(file *memory.File) bool {
	const enough = 5
	leading := 0
	for _, entry := range file.Entries {
		if entry.Leads && entry.Form != memory.Citation && leading < enough {
			leading++
		}
	}
	return file.Kind == memory.Index || leading == enough
}
