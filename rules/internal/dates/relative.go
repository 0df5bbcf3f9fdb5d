package dates

import (
	"strings"
	"unicode/utf8"
)

// Phrase is the place of a relative date.
type Phrase struct{ Start, End int }

const (
	dayWords       = " yesterday tomorrow tonight demain avant-hier après-demain "
	englishTimes   = " morning afternoon evening week weekend month "
	frenchTimes    = " matin soir semaine après-midi "
	frenchOrders   = " prochain prochaine dernier dernière "
	englishPeriods = " week month year quarter weekend monday tuesday wednesday thursday friday saturday sunday "
	frenchPeriods  = " semaine mois année an trimestre week-end lundi mardi mercredi jeudi vendredi samedi dimanche "
	// After one of these, "next week" counts from some other day, or names no day at all.
	determiners = " the a an its their our your my his her each every that of to "
	// "hier" is also German and Dutch for "here", so it needs a French word nearby.
	frenchWords = " le la les un une est été sont nous avons et pour avec depuis dans sur pas que qui au soir matin "
)

// Relative returns the phrases in text whose meaning depends on the day of writing.
// Words in quotation marks or code spans are mentioned, not used, and are left out.
func Relative(text string) []Phrase {
	if !mayHoldPhrase(text) {
		return nil
	}
	var found []Phrase
	var previous, beforePrevious word
	quoted, inCode := false, false
	for i := 0; i < len(text); i++ {
		if !isWordByte[text[i]] {
			inCode = inCode != (text[i] == '`' && (i == 0 || text[i-1] != '`'))
			quoted = quoted != (text[i] == '"' && !inCode)
			continue
		}
		current := word{start: i}
		for i < len(text) && isWordByte[text[i]] {
			i++
		}
		current.text = text[current.start:i]
		if !quoted && !inCode && mayHoldPhrase(current.text) {
			if start, ok := phraseEndingAt(text, beforePrevious, previous, current); ok && standsAlone(text, start, i) {
				found = append(found, Phrase{start, i + timeOfDay(text[i:])})
			}
		}
		beforePrevious, previous = previous, current
		i--
	}
	return found
}

type word struct {
	text  string
	start int
}

func (w word) is(other string) bool {
	return len(w.text) == len(other) && strings.EqualFold(w.text, other)
}

func (w word) in(list string) bool {
	for rest := list[1:]; rest != ""; {
		var item string
		if item, rest, _ = strings.Cut(rest, " "); w.is(item) {
			return true
		}
	}
	return false
}

// phraseEndingAt returns the start of the relative date that current ends, if any.
func phraseEndingAt(text string, beforePrevious, previous, current word) (start int, ok bool) {
	adjacent := func() bool { return strings.TrimSpace(text[previous.start+len(previous.text):current.start]) == "" }
	switch {
	case current.in(dayWords):
		return current.start, true
	case current.is("hier"):
		return current.start, isFrenchAround(text, current.start)
	case previous.is("next"), previous.is("last"):
		isPeriod := current.in(englishPeriods) || previous.is("last") && current.is("night")
		return previous.start, isPeriod && adjacent() && (!beforePrevious.in(determiners) || beforePrevious.is("to"))
	case previous.is("this"):
		return previous.start, current.in(englishTimes) && adjacent()
	case previous.is("ce"), previous.is("cette"), previous.is("cet"):
		return previous.start, current.in(frenchTimes) && adjacent()
	case current.is("ago"):
		return beforePrevious.start, previous.in(" day days week weeks month months ") && beforePrevious.text != "" && adjacent()
	case current.in(frenchOrders):
		return previous.start, previous.in(frenchPeriods) && adjacent()
	}
	return 0, false
}

// timeOfDay returns the length of the "soir" of "hier soir", with its space.
func timeOfDay(after string) int {
	for _, time := range []string{" soir", " matin", " morning", " evening"} {
		if rest, found := strings.CutPrefix(after, time); found && (rest == "" || !isWordByte[rest[0]]) {
			return len(time)
		}
	}
	return 0
}

func isFrenchAround(text string, offset int) bool {
	const reach = 60
	for token := range strings.FieldsSeq(text[max(0, offset-reach):min(len(text), offset+reach)]) {
		if (word{text: strings.Trim(token, ".,;:")}).in(frenchWords) || strings.HasSuffix(token, "é") {
			return true
		}
	}
	return false
}

// standsAlone rules out paths, identifiers and quoted examples. It also rules
// out "yesterday's rows", which is how a daily job is described.
func standsAlone(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after := text[end:]
	isElision := start >= 2 && isWordByte[text[start-2]]
	return !strings.ContainsRune("/.=“‘«「", before) && (before != '\'' || isElision) &&
		!strings.HasPrefix(after, "/") && !strings.HasPrefix(after, "'s") && !strings.HasPrefix(after, "’s") && !strings.HasPrefix(after, "(")
}

// isWordByte takes the accented letters of the French phrases, but not typographic punctuation.
var isWordByte = func() (table [256]bool) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_éè") {
		table[c] = true
	}
	return table
}()
