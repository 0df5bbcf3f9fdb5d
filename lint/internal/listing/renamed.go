package listing

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

// Renamed is an unlisted note that a broken entry probably pointed to before the note was moved or renamed.
type Renamed struct {
	Note *memory.File
	// In is the index or hub that has the entry, and Entry its link.
	In    *memory.File
	Entry memory.Link
	// Sure is set if the note is the only one with the entry's file name.
	Sure bool
	// Edits point the entry at the note.
	Edits []changeset.Edit
}

func (ls *Lister) findRenamed() []Renamed {
	var all []Renamed
	taken := map[*memory.File]bool{}
	guesses := sync.OnceValue(func() []candidate { return candidatesIn(ls.Folder) })
	// Limit the guesses, since each compares one entry with all unlisted notes.
	guessesLeft := 200
	for _, file := range ls.Folder.Files {
		for _, link := range file.Links {
			if !file.IsDeadEntry(link) {
				continue
			}
			s := Renamed{In: file, Entry: link}
			namesakes := ls.Folder.Namesakes(link)
			if len(namesakes) == 1 {
				s.Note = namesakes[0]
				s.Sure = true
			} else {
				guessesLeft--
				if len(namesakes) == 0 && link.Leads && guessesLeft >= 0 {
					s.Note = guess(file, link, guesses())
				}
			}
			isUnlisted := s.Note != nil && !s.Note.Listed && s.Note.Kind != memory.Index
			if !isUnlisted || taken[s.Note] && !s.Sure {
				continue
			}
			target := writing.ExactTarget(ls.Folder, file, link, s.Note)
			if target != "" && !listsMissingNote(s.Note, map[*memory.File]bool{}) {
				s.Edits = []changeset.Edit{{Span: link.TargetSpan, Text: target}}
				taken[s.Note] = true
				all = append(all, s)
			}
		}
	}
	return all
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
			text := note.Stem() + " " + note.Name() + " " + note.Description() + " " +
				body[:min(len(body), openingLength)]
			candidates = append(candidates, candidate{note, words.Union(words.Terms(text))})
		}
	}
	return candidates
}

// guess returns the only note whose name is the broken link's stem, or the only one that has most of the entry's words.
// It returns nil otherwise.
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
		found := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !fits(c) })
		if len(found) == 1 {
			return found[0].note
		}
	}
	return nil
}

func (s Renamed) asPlan() PlannedEntry {
	plan := PlannedEntry{
		In:     s.In,
		Advice: fmt.Sprintf("Point the entry on line %d of %s at it.", s.In.Position(s.Entry.Start).Line, s.In.Path),
	}
	if s.Sure {
		plan.Edits = s.Edits
	} else {
		plan.Obstacle = "a broken entry seems to point to this note's old name"
	}
	return plan
}
