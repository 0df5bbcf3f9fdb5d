// Package secrets finds credentials in text and masks them. It runs on every
// file, whichever rules are on, so it is one pass that looks closer only at a few words.
package secrets

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Secret is the byte range and the kind of a credential.
type Secret struct {
	Start, End int
	Kind       string
}

// Find returns the secrets in text, in order and without overlap.
func Find(text string) []Secret {
	var found []Secret
	for i := 0; i < len(text); i++ {
		if !isWordByte[text[i]] {
			if text[i] >= utf8.RuneSelf {
				found = afterForeignLabel(found, text, i)
			}
			continue
		}
		start := i
		for i < len(text) && isWordByte[text[i]] {
			i++
		}
		end := i
		// The outer loop goes on with the byte after the word.
		i--
		// These cheap tests rule out nearly every word.
		mayAnnounce := end >= 3 && announces[ending(text, end)]
		mayGoOn := end < len(text) && (text[end] == ':' || text[end] == '.')
		if end-start < shortestToken && !mayAnnounce && !mayGoOn {
			continue
		}
		found = appendAtWord(found, text, start, end)
	}
	return withoutOverlap(append(found, afterLogins(text)...))
}

// appendAtWord adds the secrets that the word text[start:end] is or announces.
func appendAtWord(found []Secret, text string, start, end int) []Secret {
	secret, ok := providerToken(text, start, end)
	switch {
	case ok:
	case strings.HasPrefix(text[end:], "://"):
		secret, ok = inAddress(text, end+len("://"))
	case end < 3 || !announces[ending(text, end)]:
	case slices.Contains(commands, text[start:end]):
		secret, ok = inCommand(text, start)
	case strings.HasSuffix(text[start:end], "BEGIN"):
		secret, ok = privateKey(text, start, end)
	default:
		if label := labelEndingAt(text, end); label != noLabel {
			return label.appendValues(found, text, end)
		}
	}
	if ok {
		return append(found, secret)
	}
	return found
}

// withoutOverlap merges overlapping secrets. Of two that start together, it keeps the more
// specific kind, such as a provider's name.
func withoutOverlap(found []Secret) []Secret {
	vagueness := func(secret Secret) int { return slices.Index([]string{key.kind(), password.kind(), ""}, secret.Kind) }
	slices.SortStableFunc(found, func(a, b Secret) int { return cmp.Or(a.Start-b.Start, vagueness(a)-vagueness(b)) })
	kept := found[:0]
	for _, secret := range found {
		last := len(kept) - 1
		if last >= 0 && secret.Start < kept[last].End {
			kept[last].End = max(kept[last].End, secret.End)
			continue
		}
		kept = append(kept, secret)
	}
	return kept
}

// Mask replaces each byte of the secrets, white space aside, with a letter
// that means nothing to YAML or markdown. Offsets stay as they were.
func Mask(text string, found []Secret) string {
	if len(found) == 0 {
		return text
	}
	masked := []byte(text)
	for _, secret := range found {
		for i := secret.Start; i < secret.End; i++ {
			if masked[i] > ' ' {
				masked[i] = 'x'
			}
		}
	}
	return string(masked)
}

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || isDigit(byte(c)) || c == '_' || c == '-'
	}
	return table
}()

func isLower(c byte) bool  { return c-'a' < 26 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isDigit(c byte) bool  { return c-'0' < 10 }
