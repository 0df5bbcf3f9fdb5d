package secrets

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// mostWordsBetween is how many words may stand between a label and its value.
const mostWordsBetween = 10

// otherThings are nouns that show that the next value is not the secret, as in "the token's ID is …".
var otherThings = strings.Fields(`
	id ids uuid guid commit commits sha hash hashed digest checksum fingerprint kid thumbprint name named names
	called prefix file files path url address version branch tag build run pr issue ticket session request public
	publishable anon site class function method type variable var env field column table bucket contract mint
	format example like e.g pattern regex policy error salt`)

// kindsOfKey are the words that make "key" a credential in a sentence, where it is mostly an ordinary word.
var kindsOfKey = strings.Fields(`api access secret license licence admin master service role auth private signing
	encryption app application subscription account deploy`)

// valueLater finds a value some words after the label that ends at offset, in the same sentence.
// The value must stand in quotes or follow a colon. After a colon it may be on the next line.
func (l label) valueLater(text string, offset int) (Secret, bool) {
	if !l.standsAlone(text, offset) {
		return Secret{}, false
	}
	window := text[offset:min(len(text), offset+longestValue)]
	followsColon := false
	colons := 0
	position := 0
	for range mostWordsBetween + 1 {
		rest := strings.TrimLeft(window[position:], blanks+"*")
		if followsColon {
			rest = afterLineBreak(rest)
		}
		position = len(window) - len(rest)
		word := firstWord(rest)
		if word == "" || word == "|" {
			break
		}
		opening, _ := utf8.DecodeRuneInString(word)
		_, isQuoted := closingQuotes[opening]
		if followsColon || isQuoted {
			secret, ok := l.valueAt(text, offset+position, true)
			if ok && l.believesAtDistance(text[secret.Start:secret.End], followsColon && colons == 1) {
				return secret, true
			}
		}
		bare := strings.ToLower(strings.Trim(word, "*`\"'()[],.:;"))
		if slices.Contains(otherThings, bare) || endsSentence(word) {
			break
		}
		followsColon = announcesValue(word)
		if followsColon {
			colons++
		}
		position += len(word)
	}
	return Secret{}, false
}

// standsAlone reports whether the label that ends at offset is a word that can only mean a credential.
func (l label) standsAlone(text string, offset int) bool {
	if l != key {
		return l != pass
	}
	before := strings.ToLower(text[max(0, offset-len("credentials")):offset])
	switch {
	case strings.HasSuffix(before, "key"):
		return slices.Contains(kindsOfKey, wordBefore(text, offset-len("key")))
	case strings.HasSuffix(before, "auth"), strings.HasSuffix(before, "basic"), strings.HasSuffix(before, "_sig"):
		return false
	}
	return true
}

// believesAtDistance reports whether a value some words after a label is a secret. It is stricter than for an adjacent
// value. A hash counts only after the first colon.
func (l label) believesAtDistance(value string, followsFirstColon bool) bool {
	switch {
	case isHash(value):
		return followsFirstColon
	case l == key:
		return isRandom(value, shortestToken) && digitRuns(value) > 1 && !strings.ContainsAny(value, ":@,")
	}
	return isClearPassword(value)
}

// firstWord returns the text up to the first space or line end, or up to and including a full-width colon.
func firstWord(text string) string {
	for i, r := range text {
		if r == '：' {
			return text[:i+len("：")]
		}
		if unicode.IsSpace(r) {
			return text[:i]
		}
	}
	return text
}

func announcesValue(word string) bool {
	word = strings.TrimRight(word, "*")
	return strings.HasSuffix(word, ":") || strings.HasSuffix(word, "：") || word == "is" || word == "=" || word == "→"
}

func endsSentence(word string) bool {
	word = strings.TrimRight(word, "*)")
	return strings.HasSuffix(word, ".") || strings.HasSuffix(word, ";") || strings.Contains(word, "。")
}

// lineBreak matches a line end, with any blank lines and the opening of a code fence after it.
var lineBreak = regexp.MustCompile("^\r?\n\\s*(```\\w*\\s+)?")

func afterLineBreak(text string) string {
	if text == "" || text[0] != '\n' && text[0] != '\r' {
		return text
	}
	return text[len(lineBreak.FindString(text)):]
}
