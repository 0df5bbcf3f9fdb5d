package escape

import (
	"strconv"
	"strings"
	"unicode"
)

// isInvisible reports whether a character takes no space on screen, so that text can be hidden in it.
func isInvisible(r rune) bool {
	return r > unicode.MaxASCII &&
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// WithoutInvisible returns text as it looks on screen.
func WithoutInvisible(text string) string {
	return strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return r
	}, text)
}

// AllInvisible spells out every invisible character.
func AllInvisible(text string) string { return spellOut(text, func(_, _ rune) bool { return false }) }

// Invisible spells out the invisible characters, except a joiner or selector where emoji and some scripts need one.
func Invisible(text string) string { return spellOut(text, isOrdinaryJoiner) }

// Revealed makes text safe to print, as Text does, and spells out its invisible characters too.
func Revealed(text string) string { return Invisible(Text(text)) }

func isOrdinaryJoiner(previous, r rune) bool {
	const nonJoiner, joiner, textStyle, emojiStyle = '\u200c', '\u200d', '\ufe0e', '\ufe0f'
	followsVisible := previous > unicode.MaxASCII && !isInvisible(previous)
	switch r {
	case joiner, nonJoiner:
		return followsVisible || previous == emojiStyle
	case textStyle, emojiStyle:
		return followsVisible || unicode.IsDigit(previous)
	}
	return false
}

func spellOut(text string, keep func(previous, r rune) bool) string {
	if !strings.ContainsFunc(text, isInvisible) {
		return text
	}
	var out strings.Builder
	previous := ' '
	for _, r := range text {
		if isInvisible(r) && !keep(previous, r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
		previous = r
	}
	return out.String()
}
