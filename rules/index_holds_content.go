package rules

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var indexHoldsContent = lint.Rule{
	Name: "index-holds-content", Severity: lint.Info, Check: checkIndexHoldsContent,
	Task: "Move the facts in the index into notes",
}

func checkIndexHoldsContent(pass *lint.Pass) {
	const tooManyLines, tooManyCharacters = 10, 1500
	index := pass.Folder.Index
	lines := 0
	characters := 0
	first := 0
	hasEntry := false
	for _, block := range index.Blocks {
		if pointsAtNote(index, block.Span) {
			hasEntry = true
			// The later lines of a list item are its wrapped summary, and not content.
			if block.Kind != memory.Paragraph {
				continue
			}
		}
		if block.Kind == memory.Heading || block.Kind == memory.TableHeader {
			continue
		}
		offset := block.Start
		for line := range strings.Lines(index.Slice(block.Span)) {
			if strings.TrimSpace(line) != "" &&
				!pointsAtNote(index, memory.Span{Start: offset, End: offset + len(line)}) {
				characters += utf8.RuneCountInString(strings.TrimSpace(line))
				lines++
				if lines == 1 {
					first = offset
				}
			}
			offset += len(line)
		}
	}
	if lines >= tooManyLines || characters >= tooManyCharacters || lines > 0 && !hasEntry {
		pass.Report(lint.Finding{
			File: index, Span: spans.Line(index, first),
			Message:   fmt.Sprintf("the index holds %s of content, not entries", wording.Count(lines, "line")),
			Proposals: moveContent(index, first),
			Help:      "Move each fact into a note of its own, and keep one line here that links to it.",
		})
	}
}

func pointsAtNote(index *memory.File, span memory.Span) bool {
	for _, link := range index.LinksIn(span) {
		if link.Missing {
			return true
		}
	}
	return len(index.EntriesIn(span)) > 0
}

// moveContent proposes moving the section at offset into a note, if the section lists no notes
// and its heading is unique.
func moveContent(index *memory.File, offset int) []plan.Proposal {
	var heading memory.Block
	end := len(index.Text)
	uses := map[string]int{}
	for _, block := range index.Blocks {
		if block.Kind != memory.Heading || block.Depth > 0 || block.Quoted {
			continue
		}
		uses[index.Slice(block.Span)]++
		if block.Start < offset {
			heading = block
		} else if block.Level <= heading.Level {
			end = min(end, block.Start)
		}
	}
	name := index.Slice(heading.Span)
	canBeNamed := heading.Level >= 2 && uses[name] == 1 && !index.SharesLineWithSecret(heading.Span)
	if !canBeNamed || pointsAtNote(index, memory.Span{Start: heading.End, End: end}) {
		return nil
	}
	return propose.Drafts(index, plan.Hub{Section: name})
}
