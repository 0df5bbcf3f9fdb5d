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

// markdownLinks wraps goldmark's link parser to record each link with its end offset, which goldmark's nodes lack.
type markdownLinks struct{ parser.InlineParser }

func (m markdownLinks) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	scan := scanOf(pc)
	line, _ := reader.PeekLine()
	if line[0] == '[' {
		scan.addElement()
	}
	if line[0] == '[' && scan.addSloppyLink(line, reader) {
		return ast.NewString(nil)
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
		scan.file.Links = append(scan.file.Links, scan.markdownLink(link.Pos(), link.Destination, reader))
	} else if image, isImage := node.(*ast.Image); isImage {
		scan.file.Images = append(scan.file.Images, scan.markdownLink(image.Pos(), image.Destination, reader))
	}
	return node
}

func (m markdownLinks) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	m.InlineParser.(parser.CloseBlocker).CloseBlock(parent, reader, pc)
}

func (s *markdownScan) markdownLink(start int, destination []byte, reader text.Reader) Link {
	return s.linkTo(s.span(start, offsetOf(reader)), destination)
}

func (s *markdownScan) addDefinition(node *ast.LinkReferenceDefinition) {
	lines := node.Lines()
	span := trimSpan(s.file.Text, s.span(lines.At(0).Start, lines.At(lines.Len()-1).Stop))
	s.file.Definitions = append(s.file.Definitions, s.linkTo(span, node.Destination))
}

// linkTo returns a markdown link whose destination is a slice of the parsed source.
func (s *markdownScan) linkTo(span Span, destination []byte) Link {
	written := withoutAnchor(destination)
	link := Link{Span: span, Form: MarkdownLink, Target: decodeTarget(written)}
	// goldmark does not report the destination's offset, so it is computed from the slice's capacity.
	start := cap(s.source) - cap(written)
	if start >= 0 && start <= len(s.source) && bytes.HasPrefix(s.source[start:], written) {
		link.TargetSpan = s.span(start, start+len(written))
	}
	return link
}

// addSloppyLink records a link with a raw space, such as [Winter](winter timetable.md). Renderers
// show it as text, but its author meant a link.
func (s *markdownScan) addSloppyLink(line []byte, reader text.Reader) bool {
	const longest = 600
	line = line[:min(len(line), longest)]
	label := bytes.IndexAny(line[1:], "[]`") + 1
	if label == 0 || !bytes.HasPrefix(line[label:], []byte("](")) {
		return false
	}
	start := label + len("](")
	length := bytes.Index(line[start:], []byte(".md)")) + len(".md")
	if length < len(".md") {
		return false
	}
	written := line[start : start+length]
	if !bytes.Contains(bytes.TrimSpace(written), []byte(" ")) || bytes.ContainsAny(written, `<>[]"`+"`") ||
		!hasBalancedParentheses(written) {
		return false
	}
	_, segment := reader.PeekLine()
	at := segment.Start - segment.Padding
	s.file.Links = append(s.file.Links, Link{
		Span: s.span(at, at+start+length+len(")")), Target: decodeTarget(written),
		TargetSpan: s.span(at+start, at+start+length), sloppy: true,
	})
	reader.Advance(start + length + len(")"))
	return true
}

func hasBalancedParentheses(text []byte) bool {
	depth := 0
	for _, c := range text {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
			if depth < 0 {
				return false
			}
		}
	}
	return depth == 0
}

func withoutAnchor(written []byte) []byte {
	for i, c := range written {
		// The hash of "&#38;" belongs to an entity.
		if c == '?' || c == '#' && (i == 0 || written[i-1] != '&') {
			return written[:i]
		}
	}
	return written
}

func decodeTarget(written []byte) string {
	target := string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(written))))
	decoded, err := url.PathUnescape(target)
	if err == nil {
		return strings.ToValidUTF8(decoded, "\ufffd")
	}
	return target
}

// linkDefinitions runs goldmark's search for "[label]: target" only where one may start. It counts that work against
// the limits, since it is quadratic in a paragraph's lines.
type linkDefinitions struct{}

func (linkDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := paragraph.Lines()
	if lines.Len() == 0 {
		return
	}
	first := bytes.TrimSpace(reader.Source()[lines.At(0).Start:lines.At(0).Stop])
	if bytes.HasPrefix(first, []byte("[")) && !bytes.HasPrefix(first, []byte("[^")) &&
		bytes.Contains(first, []byte("]:")) {
		scanOf(pc).rescan(lines.Len() * lines.Len())
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
	}
}
