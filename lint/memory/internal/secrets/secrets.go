// Package secrets finds credentials in text and masks them. It runs on every
// file, whichever rules are on, so it is one pass with no regular expression.
package secrets

import (
	"cmp"
	"slices"
)

// Secret is the place of a credential's value.
type Secret struct {
	Start, End int
	Kind       string
}

// Find returns the secrets in text, in order and without overlap.
func Find(text string) []Secret {
	var found []Secret
	for i := 0; i < len(text); i++ {
		if !isWordByte[text[i]] {
			continue
		}
		start := i
		for i < len(text) && isWordByte[text[i]] {
			i++
		}
		// Nearly every word is ruled out here, without a call.
		if length := i - start; length < shortestToken && (length < 3 || !announces[ending(text, i)]) && (i == len(text) || text[i] != ':' && text[i] != '.') {
			continue
		}
		if secret, ok := atWord(text, start, i); ok {
			found = append(found, secret)
			i = max(i, secret.End-1)
		}
	}
	return withoutOverlap(append(found, afterForeignLabels(text)...))
}

// atWord returns the secret that the word text[start:end] is or announces.
func atWord(text string, start, end int) (Secret, bool) {
	if end-start >= shortestToken || end < len(text) && text[end] == '.' {
		if secret, ok := providerToken(text, start, end); ok {
			return secret, true
		}
	}
	if end+2 < len(text) && text[end] == ':' && text[end+1] == '/' && text[end+2] == '/' {
		return urlPassword(text, end+len("://"))
	}
	if end-start < 3 || !announces[ending(text, end)] {
		return Secret{}, false
	}
	if secret, ok := privateKey(text, start, end); ok {
		return secret, true
	}
	return labelledValue(text, end)
}

func withoutOverlap(found []Secret) []Secret {
	slices.SortStableFunc(found, func(a, b Secret) int { return cmp.Compare(a.Start, b.Start) })
	kept := found[:0]
	for _, secret := range found {
		if last := len(kept) - 1; last >= 0 && secret.Start < kept[last].End {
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
