// Package escape stops note text from being interpreted as commands by a terminal or a CI log.
package escape

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsControl reports whether a character moves the cursor, starts an escape
// sequence or reorders the text around it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r >= '\u2028' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// legacyCommand starts a command anywhere in a line of a GitHub or Azure log.
const legacyCommand = "##["

// Text returns text on one line, with control characters and invalid bytes spelt out.
func Text(text string) string {

	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1, r < utf8.RuneSelf && IsControl(r):
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case IsControl(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return strings.ReplaceAll(out.String(), legacyCommand, `##\[`)
}

// Path is like Text, and also escapes a leading "::", which GitHub Actions would read as a command.
func Path(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return Text(path)
}

// JSON writes value as indented JSON in which every control character is escaped.
func JSON[T any](w io.Writer, value T) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The encoder escapes only the controls below U+0020.
	isRaw := func(r rune) bool { return r > '~' && IsControl(r) }
	rest := bytes.ReplaceAll(encoded.Bytes(), []byte(legacyCommand), []byte(`##\u005b`))
	for {
		i := bytes.IndexFunc(rest, isRaw)
		if i < 0 {
			_, err := w.Write(rest)
			return err
		}
		r, size := utf8.DecodeRune(rest[i:])
		_, err := fmt.Fprintf(w, `%s\u%04x`, rest[:i], r)
		if err != nil {
			return err
		}
		rest = rest[i+size:]
	}
}

// ShellWord writes an argument so that it can be pasted into a shell.
func ShellWord(word string) string {
	word = Text(word)
	if word == "" || strings.HasPrefix(word, "~") || strings.ContainsAny(word, " '\"`$&|;<>()[]{}*?!#\\") {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

// Command writes the words of a command so that they can be pasted into a shell.
func Command(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = ShellWord(word)
	}
	return strings.Join(quoted, " ")
}
