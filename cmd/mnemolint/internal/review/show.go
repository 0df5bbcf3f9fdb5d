package review

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/clipperhouse/uax29/v2/words"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// Screen prints the changes of one review.
type Screen struct {
	review      *Review
	palette     display.Palette
	before, now map[string]*memory.File
	// secrets holds the values of both states, since one may stand bare in the other.
	secrets []string
	brought []lint.Finding
}

// Screen checks both states of the folder, to tell which findings the changes brought.
func (r *Review) Screen(palette display.Palette) *Screen {
	s := &Screen{review: r, palette: palette, before: filesOf(r.Accepted), now: filesOf(r.Folder.Model)}
	for _, file := range slices.Concat(r.Accepted.Targets(), r.Folder.Model.Targets()) {
		for _, secret := range file.Secrets {
			s.secrets = append(s.secrets, strings.FieldsFunc(file.Unmasked(secret.Span), func(r rune) bool { return r == '\n' || r == '\r' })...)
		}
	}
	linter := r.Folder.Linter
	linter.Brief = true
	s.brought = slices.DeleteFunc(linter.Check(r.Folder.Model), func(finding lint.Finding) bool {
		return !slices.ContainsFunc(r.Changes, func(change Change) bool { return change.causes(finding) })
	})
	// A new note had no findings before.
	for _, finding := range s.brought {
		if s.before[finding.File.Path] != nil || slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Kind == Renamed && c.Path == finding.File.Path }) {
			linter.Select = append(linter.Select, finding.Rule)
		}
	}
	if linter.Select == nil {
		return s
	}
	pathNow := map[string]string{}
	for _, change := range r.Changes {
		pathNow[change.From] = change.Path
	}
	for _, old := range linter.Check(r.Accepted) {
		if i := slices.IndexFunc(s.brought, func(f lint.Finding) bool {
			return f.Rule == old.Rule && f.Subject == old.Subject && (f.File.Path == old.File.Path || f.File.Path == pathNow[old.File.Path])
		}); i >= 0 {
			s.brought = slices.Delete(s.brought, i, i+1)
		}
	}
	return s
}

// causes takes a finding in the file itself, one about a link to where it was, and an index that it has made too long.
func (c Change) causes(finding lint.Finding) bool {
	wasThere := c.Kind == Removed || c.Kind == Renamed
	isAboutOldName := strings.TrimSuffix(path.Base(finding.Subject), ".md") == strings.TrimSuffix(path.Base(c.oldPath()), ".md")
	isPastCut := finding.File.Kind == memory.Index && slices.Contains(strings.Split(finding.Subject, "\n"), c.Path)
	return finding.File.Path == c.Path || wasThere && isAboutOldName || isPastCut
}

// Write prints one change: a new or removed note whole, another word by word, and then its findings.
func (s *Screen) Write(w io.Writer, change Change) {
	heading := change.Kind + " " + s.review.Folder.Show(change.Path)
	if change.From != "" {
		heading += ", which was " + change.From
	}
	fmt.Fprintln(w, s.palette.Bold(escape.Text(heading)))
	old, now := s.linesOf(s.before[change.oldPath()], s.review.Accepted, change), s.linesOf(s.now[change.Path], s.review.Folder.Model, change)
	for _, hunk := range lcs.DiffLines(old, now) {
		was, is := s.shown(old[hunk.Start:hunk.End]), s.shown(now[hunk.ReplStart:hunk.ReplEnd])
		switch {
		case was == "":
			s.write(w, s.palette.Good("+"), is)
		case is == "":
			s.write(w, s.palette.Severity(lint.Error, "-"), was)
		default:
			s.write(w, "~", s.byWord(was, is))
		}
	}
	for _, finding := range s.brought {
		if change.causes(finding) {
			place := fmt.Sprintf("%s:%d: %s", finding.File.Path, finding.File.Position(finding.Span.Start).Line, finding.Message)
			fmt.Fprintf(w, "  %s %s\n", s.palette.Severity(finding.Severity, finding.Severity.String()+" "+finding.Rule), s.shown([]string{place}))
		}
	}
}

func (*Screen) write(w io.Writer, mark, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		fmt.Fprintf(w, "  %s %s\n", mark, line)
	}
}

// linesOf returns what a file says, and then its entries.
func (s *Screen) linesOf(file *memory.File, folder *memory.Folder, change Change) []string {
	lines := strings.FieldsFunc(substance(file, pathsOf(s.review.Changes)), func(r rune) bool { return r == '\n' })
	for _, listing := range folder.Files {
		for _, line := range entryLines(listing, pathsOf([]Change{change})) {
			lines = append(lines, "in "+listing.Path+": "+strings.TrimSpace(listing.Unmasked(line)))
		}
	}
	return lines
}

// shown makes lines safe to print.
func (s *Screen) shown(lines []string) string {
	safe := make([]string, len(lines))
	for i, line := range lines {
		if slices.ContainsFunc(s.secrets, func(secret string) bool { return strings.Contains(line, secret) }) {
			line = display.Withheld
		}
		safe[i] = escape.Text(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(safe, "\n")
}

func wordsOf(text string) (all []string) {
	for tokens := words.FromString(text); tokens.Next(); {
		all = append(all, tokens.Value())
	}
	return all
}

// byWord marks what went and what came as git's word diff does, so that it reads without colour too.
func (s *Screen) byWord(was, is string) string {
	old, now := wordsOf(was), wordsOf(is)
	var hunks []lcs.Diff
	for _, hunk := range lcs.DiffLines(old, now) {
		// A space or a short word in common would cut a new phrase to pieces.
		if last := len(hunks) - 1; last >= 0 && hunk.Start-hunks[last].End <= 3 && !slices.Contains(old[hunks[last].End:hunk.Start], "\n") {
			hunks[last].End, hunks[last].ReplEnd = hunk.End, hunk.ReplEnd
		} else {
			hunks = append(hunks, hunk)
		}
	}
	var text strings.Builder
	at := 0
	for _, hunk := range hunks {
		text.WriteString(shortened(old[at:hunk.Start]))
		if at = hunk.End; hunk.Start < hunk.End {
			text.WriteString(s.palette.Severity(lint.Error, "[-"+strings.Join(old[hunk.Start:hunk.End], "")+"-]"))
		}
		if hunk.ReplStart < hunk.ReplEnd {
			text.WriteString(s.palette.Good("{+" + strings.Join(now[hunk.ReplStart:hunk.ReplEnd], "") + "+}"))
		}
	}
	return text.String() + shortened(old[at:])
}

func shortened(same []string) string {
	const context = 20
	if len(same) > 3*context {
		same = slices.Concat(same[:context], []string{" … "}, same[len(same)-context:])
	}
	return strings.Join(same, "")
}
