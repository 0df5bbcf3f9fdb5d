package memory

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// droppedAsFrontmatter is what Claude Code takes for the index's frontmatter.
// It does not ask whether that is YAML, and stops at the next three dashes wherever they stand.
var droppedAsFrontmatter = regexp.MustCompile(`(?s)\A---\s*\n.*?---\s*`)

// loadedSpans returns the parts of the index, from start on, that Claude Code keeps when it strips comments.
func loadedSpans(index *File, start int) []Span {
	var spans []Span
	for _, block := range commentedBlocks(index, start) {
		raw := index.Unmasked(block)
		comments := closedComment.FindAllStringIndex(raw, -1)
		if comments == nil {
			continue
		}
		if strings.TrimSpace(closedComment.ReplaceAllString(raw, "")) == "" {
			comments = [][]int{{0, len(raw)}}
		}
		for _, comment := range comments {
			spans = append(spans, Span{start, block.Start + comment[0]})
			start = block.Start + comment[1]
		}
	}
	return append(spans, Span{start, len(index.decoded)})
}

// commentedBlocks returns the top-level blocks that start with an HTML comment, each with the blank lines after it. It
// uses plain CommonMark, as Claude Code does, where a comment inside other HTML does not count.
func commentedBlocks(index *File, start int) []Span {
	body := index.decoded[start:]
	if index.Err != nil || !strings.Contains(body, commentStart) {
		return nil
	}
	source := strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(body)
	document := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).
		Parse(text.NewReader([]byte(source)))
	var blocks []Span
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		html, ok := node.(*ast.HTMLBlock)
		if ok && html.HTMLBlockType == ast.HTMLBlockType2 {
			block := linesOf(html)
			blocks = append(blocks, Span{
				start + block.Start, len(index.decoded) - len(strings.TrimLeft(body[block.End:], "\r\n")),
			})
		}
	}
	return blocks
}
