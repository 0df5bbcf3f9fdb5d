package dates

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint/internal/words"
)

// Phrase is the byte range of a relative date.
type Phrase struct{ Start, End int }

// role is a set of the parts that a word can play in a relative date.
type role uint16

const (
	day role = 1 << iota
	hier
	englishOrder
	englishPeriod
	this
	englishTime
	ce
	frenchTime
	frenchOrder
	frenchPeriod
	ago
	unit
	night
	number

	// After a determiner, as in "the next week", a phrase is not relative to the day of writing.
	determiner
	// "hier" is also German and Dutch for "here", so it needs a French word nearby.
	french
)

var lexicon = func() map[string]role {
	table := map[string]role{}
	for part, list := range map[role]string{
		day: "yesterday tomorrow tonight demain avant-hier apres-demain", hier: "hier",
		englishOrder:  "next last",
		englishPeriod: "week month year quarter weekend monday tuesday wednesday thursday friday saturday sunday",
		this:          "this", englishTime: "morning afternoon evening week weekend month",
		ce: "ce cette cet", frenchTime: "matin soir semaine apres-midi",
		frenchOrder:  "prochain prochaine dernier derniere",
		frenchPeriod: "semaine mois annee an trimestre week-end lundi mardi mercredi jeudi vendredi samedi dimanche",
		number:       "a one two three four five six seven eight nine ten few several",
		night:        "night", ago: "ago", unit: "day days week weeks month months",
		determiner: "the a an its their our your my his her each every that of",
		french:     "le la les un une est ete sont nous avons et pour avec depuis dans sur pas que qui au soir matin",
	} {
		for word := range strings.FieldsSeq(list) {
			table[word] |= part
		}
	}
	return table
}()

// word is the byte range of a word, including parts joined by hyphens or underscores. So
// "next-week" is one word, and not a date.
type word struct{ start, end int }

func nextWord(text string, offset int) word {
	start, end := words.Next(text, offset)
	for end < len(text) && (text[end] == '-' || text[end] == '_') {
		end = words.End(text, end+1)
	}
	return word{start, end}
}

func (w word) role(text string) role {
	if w.start == w.end {
		return 0
	}
	var room [32]byte
	return lexicon[string(words.AppendFolded(room[:0], text[w.start:w.end]))]
}

// Relative returns the phrases in text whose meaning depends on the day of writing.
// Words in quotation marks or code spans are mentioned, not used, and are left out.
func Relative(text string) []Phrase {
	if !hasLastWord(text) {
		return nil
	}
	var found []Phrase
	var previous, beforePrevious word
	var marks mentions
	for current := nextWord(text, 0); current.start < current.end; current = nextWord(text, current.end) {
		start, ok := phraseEndingAt(text, beforePrevious, previous, current)
		if ok && standsAlone(text, start, current.end) && !marks.cover(text, start) {
			found = append(found, Phrase{start, current.end + timeOfDay(text[current.end:])})
		}
		beforePrevious, previous = previous, current
	}
	return found
}

// lastWords holds the words that can end a relative date, grouped by length and first letter. An accented word is
// stored as its letters before the accent.
var lastWords = func() (table [16][26][]string) {
	all := []string{"derni", "dernie"}
	for word, roles := range lexicon {
		if roles&(day|hier|englishPeriod|englishTime|frenchTime|ago|frenchOrder|night) != 0 {
			all = append(all, word[strings.LastIndexByte(word, '-')+1:])
		}
	}
	for _, word := range all {
		table[len(word)][word[0]-'a'] = append(table[len(word)][word[0]-'a'], word)
	}
	return table
}()

// hasLastWord reports whether a text holds one of lastWords. Most paragraphs do not, and need no further work.
func hasLastWord(text string) bool {
	// alphabetIndex is 26 or more for a byte that is no ASCII letter.
	alphabetIndex := func(c byte) byte { return c | 0x20 - 'a' }
	for end := 0; end < len(text); end++ {
		start := end
		for end < len(text) && alphabetIndex(text[end]) < 26 {
			end++
		}
		if start == end || end-start >= len(lastWords) {
			continue
		}
		for _, word := range lastWords[end-start][alphabetIndex(text[start])] {
			if strings.EqualFold(word, text[start:end]) {
				return true
			}
		}
	}
	return false
}

// phraseEndingAt returns the start of the relative date that current ends, if any.
func phraseEndingAt(text string, beforePrevious, previous, current word) (start int, ok bool) {
	last := current.role(text)
	switch {
	case last&day != 0:
		return current.start, true
	case last&hier != 0:
		return current.start, isFrenchAround(text, current.start)
	case last&(englishPeriod|englishTime|frenchTime|ago|frenchOrder|night) == 0,
		strings.TrimSpace(text[previous.end:current.start]) != "":
		return 0, false
	}
	first := previous.role(text)
	switch {
	case first&englishOrder != 0:
		isPeriod := last&englishPeriod != 0 ||
			last&night != 0 && strings.EqualFold(text[previous.start:previous.end], "last")
		return previous.start, isPeriod && beforePrevious.role(text)&determiner == 0
	case first&unit != 0 && last&ago != 0:
		// Require a number, since a bare "months ago" has no date that could replace it.
		count := text[beforePrevious.start:beforePrevious.end]
		return beforePrevious.start, count != "" &&
			(strings.Trim(count, "0123456789") == "" || beforePrevious.role(text)&number != 0)
	default:
		isPair := func(a, b role) bool { return first&a != 0 && last&b != 0 }
		return previous.start, isPair(this, englishTime) || isPair(ce, frenchTime) || isPair(frenchPeriod, frenchOrder)
	}
}

// mentions tracks whether a left-to-right scan is inside quotation marks or a code span.
type mentions struct {
	read           int
	quoted, inCode bool
}

func (m *mentions) cover(text string, offset int) bool {
	for i, c := range text[m.read:max(m.read, offset)] {
		m.inCode = m.inCode != (c == '`' && !strings.HasSuffix(text[:m.read+i], "`"))
		if !m.inCode && strings.ContainsRune(`"“”«»「」`, c) {
			m.quoted = !m.quoted
		}
	}
	m.read = max(m.read, offset)
	return m.quoted || m.inCode
}

// timeOfDay returns the length of a leading time of day, such as the " soir" after "hier", or 0.
func timeOfDay(after string) int {
	next := after[:nextWord(after, 0).end]
	switch next {
	case " soir", " matin", " morning", " evening":
		return len(next)
	}
	return 0
}

func isFrenchAround(text string, offset int) bool {
	const reach = 60
	around := text[max(0, offset-reach):min(len(text), offset+reach)]
	for w := nextWord(around, 0); w.start < w.end; w = nextWord(around, w.end) {
		if w.role(around)&french != 0 || strings.HasSuffix(norm.NFC.String(around[w.start:w.end]), "é") {
			return true
		}
	}
	return false
}

// standsAlone rules out paths, file names, identifiers and quoted examples. It
// also rules out "yesterday's rows", which is how a daily job is described.
func standsAlone(text string, start, end int) bool {
	before, size := utf8.DecodeLastRuneInString(text[:start])
	beforeThat, _ := utf8.DecodeLastRuneInString(text[:start-size])
	after := text[end:]
	hasExtension := strings.HasPrefix(after, ".") && words.End(after, 1) > 1
	opensQuote := before == '\'' && words.IsSeparator(beforeThat)
	isJoined := strings.ContainsRune("/.=-_“‘«「", before) || strings.HasPrefix(after, "/") ||
		strings.HasPrefix(after, "(")
	isPossessive := strings.HasPrefix(after, "'s") || strings.HasPrefix(after, "’s")
	return !opensQuote && !isJoined && !hasExtension && !isPossessive
}
