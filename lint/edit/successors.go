package edit

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// Successor is an unlisted note that a dead entry seems to mean, since it was moved or renamed.
type Successor struct {
	Note *memory.File
	// In is the index or hub that has the entry, and Entry its link.
	In    *memory.File
	Entry memory.Link
	// Sure is set if the note is the only one with the entry's file name.
	Sure bool
	// Edits point the entry at the note.
	Edits []Edit
}

// Successors returns the dead entries that an unlisted note accounts for.
func (e *Editor) Successors() []Successor { return e.successors() }

func (e *Editor) findSuccessors() []Successor {
	var successors []Successor
	taken := map[*memory.File]bool{}
	guesses := sync.OnceValue(func() []candidate { return candidatesIn(e.folder) })
	// Each guess compares one entry with all unlisted notes.
	guessesLeft := 200
	for _, file := range e.folder.Files {
		for _, link := range file.Links {
			if !file.IsDeadEntry(link) {
				continue
			}
			s := Successor{In: file, Entry: link}
			if namesakes := e.folder.Namesakes(link); len(namesakes) == 1 {
				s.Note, s.Sure = namesakes[0], true
			} else if guessesLeft--; len(namesakes) == 0 && link.Leads && guessesLeft >= 0 {
				s.Note = guess(file, link, guesses())
			}
			if s.Note == nil || s.Note.Listed || s.Note.Kind == memory.Index || taken[s.Note] && !s.Sure {
				continue
			}
			if target := ExactTarget(e.folder, file, link, s.Note); target != "" && !listsMissingNote(s.Note, map[*memory.File]bool{}) {
				s.Edits, taken[s.Note] = []Edit{{link.TargetSpan, target}}, true
				successors = append(successors, s)
			}
		}
	}
	return successors
}

type candidate struct {
	note     *memory.File
	headline words.Set
}

func candidatesIn(folder *memory.Folder) []candidate {
	var candidates []candidate
	for _, note := range folder.Notes {
		if note.NeedsEntry() {
			const openingLength = 300
			body := note.Text[note.Frontmatter.End:]
			text := note.Stem() + " " + note.Name() + " " + note.Description() + " " + body[:min(len(body), openingLength)]
			candidates = append(candidates, candidate{note, words.Union(words.Terms(text))})
		}
	}
	return candidates
}

// guess returns the one note that kept the old stem as its name, or that says most of what the entry says.
func guess(file *memory.File, link memory.Link, candidates []candidate) *memory.File {
	const longestEntry = 600
	stem := strings.TrimSuffix(path.Base(link.Target), ".md")
	block := file.Blocks[file.BlockAt(link.Start)]
	said := words.Union(words.Terms(file.Text[block.Start:min(block.End, block.Start+longestEntry)]))
	for _, fits := range []func(candidate) bool{
		func(c candidate) bool {
			return slices.Equal(words.Terms(c.note.Name()), words.Terms(stem)) && c.note.Name() != ""
		},
		func(c candidate) bool { return len(said) >= 3 && 4*said.Shared(c.headline) >= 3*len(said) },
	} {
		if found := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !fits(c) }); len(found) == 1 {
			return found[0].note
		}
	}
	return nil
}

func (s Successor) asPlan() PlannedEntry {
	plan := PlannedEntry{In: s.In, Advice: fmt.Sprintf("Point the entry on line %d of %s at it.", s.In.Position(s.Entry.Start).Line, s.In.Path)}
	if s.Sure {
		plan.Edits = s.Edits
	} else {
		plan.Obstacle = "that dead entry seems to be its own, from before it was renamed"
	}
	return plan
}
