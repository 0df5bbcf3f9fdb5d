package rules

import (
	"fmt"
	"path"
	"slices"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var indexDeadEntry = lint.Rule{Name: "index-dead-entry", Severity: lint.Error, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		for _, link := range file.Links {
			if !isDeadEntry(file, link) {
				continue
			}
			finding := lint.Finding{
				File: file, Span: link.Span, Subject: link.Target,
				Message: fmt.Sprintf("entry for %s, which does not exist", quote(link.Target)),
				Help:    "Restore the note, point the entry at its new name, or remove the entry.",
				Related: namesakes(pass, link),
			}
			if line, alone := ownLine(file, link); file.Kind == memory.Index && alone && listsNothingElse(file, line) {
				finding.Fix = &lint.Fix{Unsafe: true, Edits: []lint.Edit{{Span: line}}}
			}
			pass.Report(finding)
		}
	})
}}

func isDeadEntry(file *memory.File, link memory.Link) bool {
	isNote := link.Form == memory.Wikilink || memory.IsNoteName(path.Base(link.Target))
	return link.Missing && isNote && (file.Kind == memory.Index || file.Kind == memory.Hub && isDeadInHub(link))
}

// A hub's wikilink may be to a note still to write.
func isDeadInHub(link memory.Link) bool {
	return link.Missing && link.InList && link.Form == memory.MarkdownLink
}

// ownLine returns the line of a link if it is a whole block, with nothing
// nested below: only then does the rest read the same without it.
func ownLine(file *memory.File, link memory.Link) (memory.Span, bool) {
	i := blockAt(file, link.Start)
	if i == len(file.Blocks) {
		return memory.Span{}, false
	}
	// No entry is this long, and finding the ends of a huge line for each of its links would be slow.
	const longest = 16 << 10
	block := file.Blocks[i]
	if block.End-block.Start > longest || block.Kind == memory.Heading || block.Kind == memory.TableHeader {
		return memory.Span{}, false
	}
	line := wholeLine(file, link.Start)
	if i+1 < len(file.Blocks) && block.Depth > 0 {
		if next := file.Blocks[i+1]; next.Depth > block.Depth || next.Depth == block.Depth && next.Kind != memory.ListItem {
			return line, false
		}
	}
	return line, line.Start <= block.Start && block.End <= line.End
}

func listsNothingElse(file *memory.File, line memory.Span) bool {
	return len(linksIn(file.Entries, line)) == 0 &&
		!slices.ContainsFunc(linksIn(file.Links, line), func(link memory.Link) bool { return !link.Missing })
}
