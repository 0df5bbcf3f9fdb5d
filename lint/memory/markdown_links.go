package memory

import (
	"bytes"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdownLinks records goldmark's links, with the end that its nodes lack.
type markdownLinks struct{ parser.InlineParser }

func (m markdownLinks) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	scan := scanOf(pc)
	line, _ := reader.PeekLine()
	if line[0] == '[' {
		scan.addElement()
	}
	node := m.InlineParser.Parse(parent, reader, pc)
	link, isLink := node.(*ast.Link)
	if line[0] == ']' && (!isLink || link.Reference != nil) {
		const costOfStep = 4
		scan.rescan(costOfStep * (parent.Lines().Len() + parent.ChildCount()))
		if len(line) > 1 && line[1] == '(' {
			scan.rescan(len(line))
		}
	}
	if isLink {
		scan.addMarkdownLink(link, reader)
	}
	return node
}

func (m markdownLinks) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	m.InlineParser.(parser.CloseBlocker).CloseBlock(parent, reader, pc)
}

func (s *markdownScan) addMarkdownLink(node *ast.Link, reader text.Reader) {
	link := Link{Span: s.span(node.Pos(), offsetOf(reader)), Form: MarkdownLink}
	written := node.Destination
	if end := bytes.IndexAny(written, "#?"); end >= 0 {
		written = written[:end]
	}
	// The destination is a slice of the source, so its capacity gives its place.
	source := reader.Source()
	if start := cap(source) - cap(written); start >= 0 && start <= len(source) && bytes.HasPrefix(source[start:], written) {
		link.TargetSpan = s.span(start, start+len(written))
	}
	link.Target = string(util.UnescapePunctuations(written))
	if decoded, err := url.PathUnescape(link.Target); err == nil {
		link.Target = strings.ToValidUTF8(decoded, "\ufffd")
	}
	s.file.Links = append(s.file.Links, link)
}

// linkDefinitions runs goldmark's search for "[label]: target" only where one
// may start, and meters it: it is quadratic in the lines of the paragraph.
type linkDefinitions struct{}

func (linkDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := paragraph.Lines()
	if lines.Len() == 0 {
		return
	}
	first := bytes.TrimSpace(reader.Source()[lines.At(0).Start:lines.At(0).Stop])
	if bytes.HasPrefix(first, []byte("[")) && !bytes.HasPrefix(first, []byte("[^")) && bytes.Contains(first, []byte("]:")) {
		scanOf(pc).rescan(lines.Len() * lines.Len())
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
	}
}
