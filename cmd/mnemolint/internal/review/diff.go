package review

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/clipperhouse/uax29/v2/words"

	"github.com/aymanbagabas/go-udiff/lcs"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
)

// differ prints the difference between two lists of lines, which may hold secrets.
type differ struct {
	io.Writer
	palette display.Palette
	secrets display.Secrets
	// byLine turns off the marks within lines.
	byLine bool
}

func (d differ) line(mark, text string) { fmt.Fprintf(d, "  %s %s\n", mark, text) }

func (d differ) safe(line string) string { return escape.Invisible(d.withoutSecret(line)) }

func (d differ) withoutSecret(line string) string {
	if d.secrets.In(line) {
		return display.Withheld
	}
	return escape.Text(strings.ReplaceAll(line, "\t", "    "))
}

func (d differ) write(old, now []string) {
	for _, hunk := range lcs.DiffLines(old, now) {
		d.writeHunk(old[hunk.Start:hunk.End], now[hunk.ReplStart:hunk.ReplEnd])
	}
}

// writeHunk marks the changed words in each line that was edited, and prints the other lines whole.
func (d differ) writeHunk(old, now []string) {
	const lookAhead, leastShare = 8, 0.4
	for _, line := range old {
		candidates := now[:min(len(now), lookAhead)]
		edited := slices.IndexFunc(candidates, func(candidate string) bool {
			return !d.byLine && sharedShare(escape.WithoutInvisible(line),
				escape.WithoutInvisible(candidate)) >= leastShare
		})
		isOnlyLine := len(old) == 1 && len(now) == 1 && len(wordsOf(line)) <= lookAhead && !d.byLine
		if edited < 0 && !isOnlyLine {
			d.line(d.palette.Severity(lint.Error, "-"), d.safe(line))
			continue
		}
		edited = max(edited, 0)
		d.writeAdded(now[:edited])
		d.line("~", d.markWords(d.withoutSecret(line), d.withoutSecret(now[edited])))
		now = now[edited+1:]
	}
	d.writeAdded(now)
}

func (d differ) writeAdded(lines []string) {
	for _, line := range lines {
		d.line(d.palette.Good("+"), d.safe(line))
	}
}

func wordsOf(text string) []string {
	var all []string
	tokens := words.FromString(text)
	for tokens.Next() {
		all = append(all, tokens.Value())
	}
	return all
}

// markWords marks the removed and added words as git's word diff does, so that it reads without colour too.
func (d differ) markWords(oldLine, newLine string) string {
	old := wordsOf(oldLine)
	now := wordsOf(newLine)
	var text strings.Builder
	done := 0
	for _, hunk := range joinNearHunks(lcs.DiffLines(old, now)) {
		text.WriteString(shortened(old[done:hunk.Start]))
		done = hunk.End
		removed := strings.Join(old[hunk.Start:hunk.End], "")
		added := strings.Join(now[hunk.ReplStart:hunk.ReplEnd], "")
		if escape.WithoutInvisible(removed) == escape.WithoutInvisible(added) {
			removed = escape.AllInvisible(removed)
			added = escape.AllInvisible(added)
		}
		if removed != "" {
			text.WriteString(d.palette.Severity(lint.Error, "[-"+removed+"-]"))
		}
		if added != "" {
			text.WriteString(d.palette.Good("{+" + added + "+}"))
		}
	}
	return escape.Invisible(text.String() + shortened(old[done:]))
}

// joinNearHunks joins hunks that only a space or a short word separates, since that would cut a new phrase to pieces.
func joinNearHunks(hunks []lcs.Diff) []lcs.Diff {
	const widestGap = 3
	var joined []lcs.Diff
	for _, hunk := range hunks {
		last := len(joined) - 1
		if last >= 0 && hunk.Start-joined[last].End <= widestGap {
			joined[last].End, joined[last].ReplEnd = hunk.End, hunk.ReplEnd
		} else {
			joined = append(joined, hunk)
		}
	}
	return joined
}

// shortened leaves out the middle of a long run of unchanged words.
func shortened(same []string) string {
	const context = 20
	if len(same) > 3*context {
		same = slices.Concat(same[:context], []string{" … "}, same[len(same)-context:])
	}
	return strings.Join(same, "")
}
