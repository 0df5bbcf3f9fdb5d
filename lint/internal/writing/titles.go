package writing

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// titleOf returns a readable title for a note. A title made from a slug uses the note's own spelling of those words.
func titleOf(note *memory.File) string {
	const longest = 80
	title := FirstClauses(note.Title(), longest)
	isWritten := strings.Contains(note.Name(), " ") ||
		strings.Contains(note.Text, "# "+title) && (strings.Contains(title, " ") || !strings.ContainsAny(title, "-_"))
	if isWritten && utf8.RuneCountInString(title) <= longest*3/2 {
		return title
	}
	slug := note.Stem()
	name := note.Name()
	if name != "" && !isWritten {
		slug = name
	}
	parts := strings.FieldsFunc(memory.WithoutTypePrefix(slug), func(r rune) bool {
		return r == '-' || r == '_' || r == ' '
	})
	const sample = 1500
	body := note.Text[note.Frontmatter.End:]
	prose := note.WholeValue("description") + "\n" + body[:min(len(body), sample)]
	spellings, joined := spellingsIn(prose)
	var text strings.Builder
	for i, part := range parts {
		if i > 0 {
			previous := strings.ToLower(parts[i-1])
			gap := " "
			isDate := len(part) == 2 && isNumberOrHash(part) && len(previous)%2 == 0 && isNumberOrHash(previous)
			if isDate {
				gap = "-"
			}
			text.WriteString(cmp.Or(joined[[2]string{previous, strings.ToLower(part)}], gap))
		}
		text.WriteString(cmp.Or(spellings[part], part))
	}
	first, size := utf8.DecodeRuneInString(text.String())
	if len(parts) == 0 || spellings[parts[0]] != "" {
		return cmp.Or(text.String(), slug)
	}
	return string(unicode.ToUpper(first)) + text.String()[size:]
}

// spellingsIn returns how a text spells its words. spellings maps lower case to forms such as "PRs". joined maps two
// words to the character that always joins them, as in "pre-commit" and "1.2".
func spellingsIn(text string) (spellings map[string]string, joined map[[2]string]string) {
	spellings = map[string]string{}
	joined = map[[2]string]string{}
	previous, previousEnd := "", 0
	for start, end := words.Next(text, 0); start < end; start, end = words.Next(text, end) {
		word := text[start:end]
		gap := text[previousEnd:start]
		lower := strings.ToLower(word)
		after, _ := utf8.DecodeRuneInString(text[end:])
		inIdentifier := strings.ContainsAny(gap, "_/`.[") && gap != ". " || strings.ContainsRune("_/`", after)
		_, size := utf8.DecodeRuneInString(word)
		// A word in all capitals may just be emphasis, and not its real spelling.
		hasOwnCapitals := word[size:] != strings.ToLower(word[size:]) &&
			(word != strings.ToUpper(word) ||
				len(word) <= 4 && !cues.In(word, cues.Negation|cues.Retired|cues.Continues))
		isProperName := word != lower && word != strings.ToUpper(word) && gap == " "
		if _, known := spellings[lower]; !inIdentifier && (!known || word == lower) {
			if word == lower {
				spellings[lower] = ""
			} else if hasOwnCapitals || isProperName {
				spellings[lower] = word
			}
		}
		pair := [2]string{previous, lower}
		inLongerSlug := after == '-' || strings.HasSuffix(text[:previousEnd-len(previous)], "-")
		isCompound := gap == "-" && !inIdentifier && !inLongerSlug
		isVersion := gap == "." && isNumberOrHash(lower)
		_, known := joined[pair]
		if gap == " " {
			joined[pair] = ""
		} else if !known && (isCompound || isVersion) {
			joined[pair] = gap
		}
		previous = text[start:end]
		previousEnd = end
		if len(lower) == len(word) {
			previous = lower
		}
	}
	return spellings, joined
}
