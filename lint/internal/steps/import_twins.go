package steps

import (
	"path"
	"slices"
	"strings"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// twinFinder finds the note in a folder that has the same text as a note being imported, ignoring
// link targets and bookkeeping keys.
type twinFinder struct {
	folder *memory.Folder
	byType map[string][]*memory.File
	words  map[*memory.File][]string
}

// anyNote marks a link whose text is only a note's name.
const anyNote = "\x00"

func newTwinFinder(folder *memory.Folder) *twinFinder {
	t := &twinFinder{folder, map[string][]*memory.File{}, map[*memory.File][]string{}}
	for _, note := range folder.Notes {
		t.byType[headline(note)] = append(t.byType[headline(note)], note)
	}
	return t
}

func headline(note *memory.File) string { return note.Type() + "\n" + note.WholeValue("description") }

func (t *twinFinder) twinOf(from *memory.Folder, note *memory.File) *memory.File {
	candidates := t.byType[headline(note)]
	if len(candidates) == 0 || note.Err != nil {
		return nil
	}
	wanted := wordsWithoutTargets(from, note)
	for _, other := range candidates {
		if t.words[other] == nil {
			t.words[other] = wordsWithoutTargets(t.folder, other)
		}
		// An earlier "hub --fit" may have added the text of the note's entry to the note, so allow for that.
		added, has := beyond(wanted, t.words[other])
		if other.Err == nil && has && (added == "" || saysNothingNew(added, entriesOf(from, note))) {
			return other
		}
	}
	return nil
}

// beyond reports whether text is wanted plus at most one inserted run of words, and returns that run.
func beyond(wanted, text []string) (added string, has bool) {
	if len(text) < len(wanted) {
		return "", false
	}
	same := 0
	for same < len(wanted) && isSameWord(wanted[same], text[same]) {
		same++
	}
	end := len(text) - len(wanted) + same
	return strings.Join(text[same:end], " "), slices.EqualFunc(wanted[same:], text[end:], isSameWord)
}

func entriesOf(folder *memory.Folder, note *memory.File) (lines string) {
	for _, listing := range folder.Files {
		for _, entry := range listing.Entries {
			if entry.To == note {
				lines += listing.Slice(listing.Line(entry.Start)) + "\n"
			}
		}
	}
	return lines
}

// isSameWord compares two words. A link matches any other link, and also the plain text that an
// earlier import turned it into.
func isSameWord(a, b string) bool {
	x := strings.Split(a, anyNote)
	y := strings.Split(b, anyNote)
	if len(x) != len(y) {
		return strings.Join(x, "") == strings.Join(y, "")
	}
	for i := 0; i < len(x); i += 2 {
		if x[i] != y[i] {
			return false
		}
	}
	return true
}

// wordsWithoutTargets returns the words of a note's body, with each link replaced by its label. A link that is only a
// name is wrapped in anyNote.
func wordsWithoutTargets(folder *memory.Folder, note *memory.File) []string {
	body := memory.Span{Start: note.Frontmatter.End, End: len(note.Text)}
	links := slices.DeleteFunc(slices.Concat(note.Links, folder.Citations(note)), func(link memory.Link) bool {
		return !body.Contains(link.Start) || link.To == nil && !link.Missing
	})
	slices.SortStableFunc(links, func(a, b memory.Link) int { return a.Start - b.Start })
	return strings.Fields(outline.WithLabels(note, body, links, func(link memory.Link) string {
		label := strings.Trim(note.Slice(outline.LabelOf(note, link)), "`")
		isName := label == link.Target || label == path.Base(link.Target) || label+".md" == path.Base(link.Target)
		if isName && !strings.Contains(label, " ") {
			return anyNote + label + anyNote
		}
		return label
	}))
}
