package writing

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Summary is the heading and first sentence of a passage.
type Summary struct {
	// Lead is its heading or bold opening, if it has one; Opening is its first sentence after that.
	Lead, Opening string
}

var (
	// markup matches syntax that means nothing outside its note: footnote marks, block ids and HTML block tags.
	markup    = regexp.MustCompile(`\[\^[^\]]*\]|\s\^[\w-]+\s*$|</?(details|summary|div|br|p)\b[^<>]*>`)
	boldLead  = regexp.MustCompile(`^[^\pL\pN*]{0,8}\*\*(.+?)\*\*`)
	numbering = regexp.MustCompile(`^[^\pL\pN` + "`" + `"“(]*(\d{1,2}[a-z]?[.):] +)?`)
)

// Summarize reads the opening of a span.
func Summarize(file *memory.File, span memory.Span) Summary {
	const enough = 60
	var s Summary
	for _, block := range file.Blocks[file.BlockAt(span.Start):] {
		block.Start = max(block.Start, span.Start)
		block.End = min(block.End, span.End)
		if block.Start >= block.End || len(s.Opening) >= enough || s.Opening != "" && block.Kind == memory.Heading {
			break
		}
		isFootnote := strings.HasPrefix(file.Slice(block.Span), "[^")
		if isFootnote || block.IsCode() || block.Kind == memory.TableHeader || file.SharesLineWithSecret(block.Span) {
			continue
		}
		text := PlainText(file, block.Span)
		bold := boldLead.FindStringSubmatch(text)
		if s == (Summary{}) && block.Kind == memory.Heading {
			s.Lead = TidyLead(text)
			text = ""
		} else if s == (Summary{}) && bold != nil {
			s.Lead = TidyLead(bold[1])
			// If the bold words are only the start of a sentence, use the whole sentence.
			rest := strings.TrimSpace(text[len(bold[0]):])
			if rest == "" || strings.TrimRight(bold[1], ".:!?：。") != bold[1] ||
				strings.TrimLeft(rest, ":：—–-") != rest {
				text = strings.TrimLeft(rest, ":：—–- ")
			}
		}
		if block.Kind == memory.TableRow {
			text = strings.ReplaceAll(strings.Trim(text, "| "), " | ", ", ")
		}
		all := sentences.FromString(numbering.ReplaceAllString(strings.ReplaceAll(text, "**", ""), ""))
		last, _ := utf8.DecodeLastRuneInString(s.Opening)
		if s.Opening != "" && !strings.ContainsRune(".:!?。：", last) {
			s.Opening += ";"
		}
		for len(s.Opening) < enough && all.Next() {
			s.Opening = wording.OneLine(s.Opening + " " + all.Value())
		}
	}
	return s
}

// TidyLead strips the numbering, emphasis and final punctuation from a heading.
func TidyLead(text string) string {
	return strings.TrimRight(numbering.ReplaceAllString(strings.ReplaceAll(text, "**", ""), ""), ".:：。 ")
}

// PlainText returns a span on one line, with its links as their labels and without its comments.
func PlainText(file *memory.File, span memory.Span) string {
	const longest = 2000
	for span.End = min(span.End, span.Start+longest); span.End < len(file.Text) &&
		!utf8.RuneStart(file.Text[span.End]); {
		span.End--
	}
	label := func(link memory.Link) string { return file.Slice(outline.LabelOf(file, link)) }
	plain, _, _ := strings.Cut(outline.WithLabels(file, span, file.LinksIn(span), label), "<!--")
	return withoutOpaque(wording.OneLine(markup.ReplaceAllString(plain, "")))
}

// Description returns one line that says what the text is about.
func (s Summary) Description() string {
	text := s.Opening
	if s.Lead != "" && !strings.Contains(s.Opening, s.Lead) {
		text = s.Lead + " — " + s.Opening
	}
	text = strings.TrimRight(text, ".;:：。— ")
	const longest = 160
	text = wording.Shorten(FirstClauses(text, longest), 2*longest)
	if strings.Count(text, "`")%2 == 1 {
		text = strings.ReplaceAll(text, "`", "")
	}
	return threeDashes.ReplaceAllString(strings.NewReplacer("[[", "", "]]", "", "](", "] (").Replace(text), "—")
}
