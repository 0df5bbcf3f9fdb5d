package loss

import (
	"index/suffixarray"
	"strings"

	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// haystack answers whether a detail occurs anywhere in a folder.
type haystack struct {
	text    string
	numbers map[string]bool
	// index is built once there have been enough searches to pay for it.
	index    *suffixarray.Index
	searches int
}

func newHaystack(folder *memory.Folder) *haystack {
	h := &haystack{numbers: map[string]bool{}}
	texts := parallel.Map(folder.Targets(), func(file *memory.File) string {
		var text strings.Builder
		text.WriteString(file.Path)
		for _, passage := range passagesOf(file) {
			if passage.Start < file.Frontmatter.End {
				text.WriteString(" " + file.Slice(passage.Span))
			}
		}
		return wording.OneLine(text.String() + " " + file.Text[file.Frontmatter.End:])
	})
	h.text = strings.Join(texts, "\n")
	isOutsideNumber := func(r rune) bool { return (r < '0' || r > '9') && !strings.ContainsRune(".,-", r) }
	for run := range strings.FieldsFuncSeq(h.text, isOutsideNumber) {
		if len(run) < 3 {
			continue
		}
		for _, found := range number.FindAllString(run, -1) {
			h.numbers[withoutCommas(found)] = true
			year, _, _ := strings.Cut(found, "-")
			h.numbers[year] = true
		}
	}
	return h
}

func withoutCommas(number string) string { return strings.ReplaceAll(number, ",", "") }

func (h *haystack) holds(d detail) bool {
	const searchesWithoutIndex = 300
	if d.isNumber {
		return h.numbers[withoutCommas(d.text)]
	}
	h.searches++
	if h.searches <= searchesWithoutIndex {
		return strings.Contains(h.text, d.text)
	}
	if h.index == nil {
		h.index = suffixarray.New([]byte(h.text))
	}
	return len(h.index.Lookup([]byte(d.text), 1)) > 0
}
