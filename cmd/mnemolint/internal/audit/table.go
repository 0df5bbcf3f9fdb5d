package audit

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

// SortWorstFirst orders the folders by errors, then warnings.
func (a *Audit) SortWorstFirst() {
	slices.SortStableFunc(a.Folders, func(x, y *Health) int { return cmp.Or(y.Errors-x.Errors, y.Warnings-x.Warnings) })
}

// WriteTable prints one row for each folder, with its remarks below it.
func (a *Audit) WriteTable(w io.Writer, palette display.Palette) {
	s := screen{w, palette}
	fmt.Fprintln(s, s.Bold("Errors Warnings  Notes  Index Listed Linked One fact  Folder"))
	ratio := func(share Share) string {
		if share.Of == 0 {
			return "-"
		}
		return fmt.Sprintf("%d%%", percent(float64(share.Count)/float64(share.Of)))
	}
	for _, h := range a.Folders {
		errors := fmt.Sprintf("%6d", h.Errors)
		index := "none"
		if h.Errors > 0 {
			errors = s.Severity(lint.Error, errors)
		}
		if h.Index.Readable {
			index = fmt.Sprintf("%d%%", percent(h.Index.Used()))
		}
		fmt.Fprintf(s, "%s %8d %6d %6s %6s %6s %8s  %s\n", errors, h.Warnings, h.Notes, index,
			ratio(h.Listed), ratio(h.Linked), ratio(h.SingleFact), escape.Text(h.Path))
		s.remarks(h.Remarks)
	}
	if len(a.Remarks) > 0 {
		fmt.Fprintln(s)
		s.remarks(a.Remarks)
	}
	fmt.Fprintf(s, "\n%s. Look closer at one: %s\n", wording.Count(len(a.Folders), "folder"),
		s.Bold("mnemolint audit FOLDER"))
}
