package edit

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// summary is what a stretch of a file says of itself.
type summary struct {
	// lead is its heading or bold opening, if it has one; opening is its first sentence after that.
	lead, opening string
}

var (
	boldLead  = regexp.MustCompile(`^[^\pL\pN*]{0,8}\*\*(.+?)\*\*`)
	numbering = regexp.MustCompile(`^[^\pL\pN` + "`" + `"“(]*(\d{1,2}[a-z]?[.):] +)?`)
)

func summarize(file *memory.File, span memory.Span) summary {
	const enough = 60
	var s summary
	for _, block := range file.Blocks[file.BlockAt(span.Start):] {
		block.Start, block.End = max(block.Start, span.Start), min(block.End, span.End)
		if block.Start >= block.End || len(s.opening) >= enough || s.opening != "" && block.Kind == memory.Heading {
			break
		}
		if block.IsCode() || block.Kind == memory.TableHeader || file.SharesLineWithSecret(block.Span) {
			continue
		}
		text := plainText(file, block.Span)
		if bold := boldLead.FindStringSubmatch(text); s == (summary{}) && block.Kind == memory.Heading {
			s.lead, text = tidyLead(text), ""
		} else if s == (summary{}) && bold != nil {
			s.lead = tidyLead(bold[1])
			// Bold words may only start a sentence, which then says it all.
			if rest := strings.TrimSpace(text[len(bold[0]):]); rest == "" || strings.TrimRight(bold[1], ".:!?：。") != bold[1] || strings.TrimLeft(rest, ":：—–-") != rest {
				text = strings.TrimLeft(rest, ":：—–- ")
			}
		}
		if block.Kind == memory.TableRow {
			text = strings.ReplaceAll(strings.Trim(text, "| "), " | ", ", ")
		}
		all := sentences.FromString(numbering.ReplaceAllString(strings.ReplaceAll(text, "**", ""), ""))
		if last, _ := utf8.DecodeLastRuneInString(s.opening); s.opening != "" && !strings.ContainsRune(".:!?。：", last) {
			s.opening += ";"
		}
		for len(s.opening) < enough && all.Next() {
			s.opening = wording.OneLine(s.opening + " " + all.Value())
		}
	}
	return s
}

func tidyLead(text string) string {
	return strings.TrimRight(numbering.ReplaceAllString(strings.ReplaceAll(text, "**", ""), ""), ".:：。 ")
}

// plainText returns a span on one line, with its links as their labels and without its comments.
func plainText(file *memory.File, span memory.Span) string {
	const longest = 2000
	for span.End = min(span.End, span.Start+longest); span.End < len(file.Text) && !utf8.RuneStart(file.Text[span.End]); {
		span.End--
	}
	var text strings.Builder
	for _, link := range file.LinksIn(span) {
		if link.Start >= span.Start && link.End <= span.End {
			text.WriteString(file.Text[span.Start:link.Start] + file.Slice(labelOf(file, link)))
			span.Start = link.End
		}
	}
	plain, _, _ := strings.Cut(text.String()+file.Slice(span), "<!--")
	return withoutOpaque(wording.OneLine(plain))
}

// description returns one line that says what the text is about.
func (s summary) description() string {
	text := s.opening
	if s.lead != "" && !strings.Contains(s.opening, s.lead) {
		text = s.lead + " — " + s.opening
	}
	text = strings.TrimRight(text, ".;:：。— ")
	const longest = 160
	if utf8.RuneCountInString(text) > longest {
		// The end of a clause reads better than three dots.
		kept := wording.Shorten(text, longest)
		end := max(strings.LastIndex(kept, "; "), strings.LastIndex(kept, " ("), strings.LastIndex(kept, ", "), strings.LastIndex(kept, " — "), strings.LastIndex(kept, "，"))
		if text = kept; end > len(kept)/2 && strings.Count(kept[:end], "(") == strings.Count(kept[:end], ")") {
			text = kept[:end]
		}
	}
	if strings.Count(text, "`")%2 == 1 {
		text = strings.ReplaceAll(text, "`", "")
	}
	return strings.NewReplacer("[[", "", "]]", "", "](", "] (").Replace(text)
}
