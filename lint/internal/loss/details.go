package loss

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/secrets"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// detail is a code span, an address or a number.
type detail struct {
	text     string
	isNumber bool
}

var (
	// address matches a URL, an e-mail address, or an IPv4 address with its port.
	address = regexp.MustCompile(
		`[a-zA-Z][a-zA-Z0-9+]*://[!#-&(-;=?-\[^_a-z~]+|[\w.+-]+@[\w-]+(\.[\w-]+)+|\b\d{1,3}(\.\d{1,3}){3}(:\d+)?`,
	)
	// number matches digits with their separators, such as 5433, 1,200, 2.1.240 and 2026-03-02.
	number = regexp.MustCompile(`\d{4}-\d\d-\d\d|\d+(\.\d+|,\d{3}\b)*`)
)

// lostDetails returns the details of the changed and removed files that no file holds any more. Each is reported once.
func lostDetails(before, after *memory.Folder) []Loss {
	var losses []Loss
	seen := map[string]bool{}
	remaining := sync.OnceValue(func() *haystack { return newHaystack(after) })
	for _, old := range before.Targets() {
		now := after.At(old.Path)
		if now != nil && now.Text == old.Text {
			continue
		}
		// Most details are still in their own file, which spares a search of the whole folder.
		kept := map[detail]bool{}
		if now != nil {
			for _, d := range detailsOf(after, now) {
				kept[d] = true
			}
		}
		for _, d := range detailsOf(before, old) {
			if !kept[d] && !seen[d.text] && !remaining().holds(d) {
				losses = append(losses, Loss{Path: old.Path, Text: d.text})
				seen[d.text] = true
			}
		}
	}
	return losses
}

// detailsOf leaves out the names of notes, which follow a rename, and anything that may be part of a secret.
func detailsOf(folder *memory.Folder, file *memory.File) []detail {
	claimed := make([]bool, len(file.Text))
	claim := func(span memory.Span) {
		for i := span.Start; i < span.End; i++ {
			claimed[i] = true
		}
	}
	for _, link := range slices.Concat(file.Links, folder.Citations(file)) {
		if link.To != nil || link.Missing {
			claim(link.TargetSpan)
		}
	}
	var details []detail
	add := func(span memory.Span, isNumber bool) {
		isFree := slices.Contains(claimed[span.Start:span.End], false)
		claim(span)
		text := wording.OneLine(file.Slice(span))
		if isFree && text != "" && !file.SharesLineWithSecret(span) && !secrets.MayBeSecret(text) {
			details = append(details, detail{text, isNumber})
		}
	}
	for _, passage := range passagesOf(file) {
		text := file.Slice(passage.Span)
		if !passage.IsCode() {
			for _, span := range outline.CodeSpans(file, passage.Span) {
				add(span, false)
			}
		}
		if !strings.ContainsAny(text, "0123456789@/") {
			continue
		}
		for _, match := range address.FindAllStringIndex(text, -1) {
			found := trimAddress(text[match[0]:match[1]])
			add(memory.Span{Start: passage.Start + match[0], End: passage.Start + match[0] + len(found)}, false)
		}
		for _, match := range number.FindAllStringIndex(text, -1) {
			if isLongNumber(text, match[0], match[1]) {
				add(memory.Span{Start: passage.Start + match[0], End: passage.Start + match[1]}, true)
			}
		}
	}
	return details
}

// passagesOf returns the frontmatter values that a reader would miss, then the blocks of the body.
func passagesOf(file *memory.File) []memory.Block {
	var passages []memory.Block
	for _, field := range file.Frontmatter.Fields {
		if !outline.IsBookkeeping(field.Key) && field.Key != "name" {
			passages = append(passages, memory.Block{Span: outline.ValueOf(file, field)})
		}
	}
	return append(passages, file.Blocks...)
}

// trimAddress drops the punctuation that follows an address in a sentence or a link.
func trimAddress(text string) string {
	depth := 0
	for i, r := range text {
		switch {
		case r == '(':
			depth++
		case r == ')' && depth == 0:
			return strings.TrimRight(text[:i], ".,;:!?*")
		case r == ')':
			depth--
		}
	}
	return strings.TrimRight(text, ".,;:!?*")
}

// isLongNumber accepts three digits or more, with an optional unit or a leading "v", but not the
// digits of an identifier.
func isLongNumber(text string, start, end int) bool {
	const alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	prefix := text[len(strings.TrimRight(text[:start], alphanumerics)):start]
	suffix := text[end : len(text)-len(strings.TrimLeft(text[end:], alphanumerics))]
	digits := strings.NewReplacer(",", "", ".", "").Replace(text[start:end])
	return len(digits) >= 3 && (prefix == "" || prefix == "v") && !strings.ContainsAny(suffix, "0123456789")
}
