package store

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"
)

// hunks returns the runs of whole lines that differ between two texts.
func hunks(from, to string) []udiff.Edit {
	var joined []udiff.Edit
	for _, edit := range udiff.Lines(from, to) {
		last := len(joined) - 1
		if last >= 0 && joined[last].End == edit.Start {
			joined[last].End = edit.End
			joined[last].New += edit.New
		} else {
			joined = append(joined, edit)
		}
	}
	return joined
}

// ended adds a final newline if text lacks one, so that appending a line does not count as changing the last line.
func ended(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	if strings.Contains(text, "\r\n") {
		return text + "\r\n"
	}
	return text + "\n"
}

// Merge does a three-way merge of ours and theirs against base. It reports false if both change
// the same line differently.
func Merge(base, ours, theirs string) (string, bool) {
	if ours == base {
		return theirs, true
	}
	base = ended(base)
	own := hunks(base, ended(ours))
	var edits []udiff.Edit
next:
	for _, their := range hunks(base, ended(theirs)) {
		for _, our := range own {
			samePlace := our.Start == their.Start && our.End == their.End
			includes := their.New != "" && (strings.HasPrefix(our.New, their.New) ||
				strings.HasSuffix(our.New, "\n"+their.New))
			if our == their || samePlace && includes {
				continue next
			}
		}
		edits = append(edits, their)
	}
	// Edits that overlap fail here.
	merged, err := udiff.Apply(base, append(edits, own...))
	if ended(ours) != ours {
		merged = strings.TrimSuffix(strings.TrimSuffix(merged, "\n"), "\r")
	}
	return merged, err == nil
}

// keepsMost reports whether now still has at least half of text.
func keepsMost(text, now string) bool {
	changed := 0
	for _, hunk := range hunks(ended(text), ended(now)) {
		changed += hunk.End - hunk.Start
	}
	return 2*changed <= len(text)
}

// lacksChange reports whether a change from before to after has been taken back in now, which may hold later work.
func lacksChange(before, after, now string) bool {
	before = ended(before)
	later := hunks(before, ended(now))
	for _, change := range hunks(before, ended(after)) {
		for _, work := range later {
			touches := work.Start <= change.End && change.Start <= work.End
			if touches && work.Start < work.End || resembles(work.New, change.New) {
				return false
			}
		}
	}
	return true
}

// resembles reports whether text has at least half of the words of other.
func resembles(text, other string) bool {
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	has := map[string]bool{}
	wanted := wordsOf(other)
	for _, word := range wordsOf(text) {
		has[word] = true
	}
	return len(wanted) > 0 && 2*len(slices.DeleteFunc(slices.Clone(wanted), func(word string) bool {
		return has[word]
	})) <= len(wanted)
}

// onlyAdds reports whether now has every line of text, in order.
func onlyAdds(text, now string) bool {
	return !slices.ContainsFunc(hunks(ended(text), ended(now)), func(hunk udiff.Edit) bool {
		return hunk.Start < hunk.End
	})
}
