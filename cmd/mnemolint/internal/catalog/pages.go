package catalog

import (
	"cmp"
	"strings"
	"unicode/utf16"

	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// MaxPage limits a page with its first and last line, in UTF-16 units. Claude sees only the start of a longer output.
const MaxPage = 28_000

// Pages packs blocks into pages of at most room UTF-16 units. Only a block that is longer than a page is cut,
// at a line end if it has one. There is always one page, which may be empty.
func Pages(blocks []string, room int) []string {
	var pages []string
	var page strings.Builder
	used := 0
	for _, block := range blocks {
		for _, piece := range cutToFit(block, room) {
			size := memory.Units(piece)
			if used+size > room {
				pages = append(pages, page.String())
				page.Reset()
				used = 0
			}
			page.WriteString(piece)
			used += size
		}
	}
	return append(pages, page.String())
}

// cutToFit cuts a block into pieces of at most room units. Each later piece starts with a line that names its file.
func cutToFit(block string, room int) []string {
	const longestHeading = 300
	if len(block) <= room {
		return []string{block}
	}
	heading, _, _ := strings.Cut(block, "\n")
	continued := wording.Shorten(heading, longestHeading) + ", continued\n"
	var pieces []string
	for {
		end, units := 0, 0
		for i, r := range block {
			units += utf16.RuneLen(r)
			// Leave room for a newline.
			if units >= room {
				end = i
				break
			}
		}
		if end == 0 || strings.TrimSpace(block[end:]) == "" {
			return append(pieces, strings.TrimRight(block[:cmp.Or(end, len(block))], "\n")+"\n")
		}
		lineEnd := strings.LastIndexByte(block[:end], '\n')
		if lineEnd >= len(continued) {
			pieces = append(pieces, block[:lineEnd+1])
			block = continued + block[lineEnd+1:]
			continue
		}
		pieces = append(pieces, block[:end]+"\n")
		block = continued + "…" + block[end:]
	}
}
