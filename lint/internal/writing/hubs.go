package writing

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// DescribeHub says when to open a hub: by as many whole titles of its notes as fit on a line, and their count.
func (w *Writer) DescribeHub(notes []*memory.File) string {
	const longestTitle, room = 50, 110
	// A file's name or stem would be an entry, and brackets a link.
	plain := strings.NewReplacer("_", " ", ".md", "", ",", "", "`", "", "[", "", "]", "", "*", "")
	var titles []string
	for _, note := range notes {
		title := FirstClauses(plain.Replace(w.EntryFor(note).Title), longestTitle)
		fits := utf8.RuneCountInString(strings.Join(append(titles, title), ", ")) <= room
		if fits && title != note.Stem() && !slices.Contains(titles, title) &&
			w.MayRename(note.Path, w.Folder.Index.Path) == nil {
			titles = append(titles, title)
		}
	}
	phrases := w.Conventions()
	count := fmt.Sprintf("%d %s", len(notes), phrases.Notes)
	if phrases.Notes == "notes" {
		count = wording.Count(len(notes), "note")
	}
	return wording.OneLine(fmt.Sprintf("%s %s (%s)", phrases.OpenFor, strings.Join(titles, ", "), count))
}

// IsHubDescription reports whether text is what DescribeHub writes, or what the release before wrote, and so nobody's own words.
func (w *Writer) IsHubDescription(text string) bool {
	count := `[\d,]+ (note|` + regexp.QuoteMeta(w.Conventions().Notes) + `)`
	return regexp.MustCompile(`^` + regexp.QuoteMeta(w.Conventions().OpenFor) + `.*\(` + count + `\)$|^` + count +
		`: `).MatchString(text)
}
