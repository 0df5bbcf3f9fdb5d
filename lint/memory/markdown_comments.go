package memory

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const (
	commentStart = "<!--"
	commentEnd   = "-->"
)

var closedComment = regexp.MustCompile(`(?s)<!--.*?-->`)

// commentBlocks restricts goldmark's HTML blocks to closed comments that start a line, so that
// other HTML does not hide links.
type commentBlocks struct{ parser.BlockParser }

func (c commentBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	line = bytes.TrimSpace(line)
	sharesLine := bytes.Contains(line, []byte(commentEnd)) &&
		len(bytes.TrimSpace(closedComment.ReplaceAll(line, nil))) > 0
	if !bytes.HasPrefix(line, []byte(commentStart)) || sharesLine || scanOf(pc).lastCommentEnd < segment.Start {
		return nil, parser.NoChildren
	}
	return c.BlockParser.Open(parent, reader, pc)
}

// linesOf returns the offsets of a block in what was parsed.
func linesOf(node *ast.HTMLBlock) Span {
	lines := node.Lines()
	if node.HasClosure() {
		return Span{lines.At(0).Start, node.ClosureLine.Stop}
	}
	return Span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}
}

func (s *markdownScan) addCommentBlock(node *ast.HTMLBlock) {
	lines := linesOf(node)
	block := s.span(lines.Start, lines.End)
	for block.Start < block.End {
		start := strings.Index(s.file.Slice(block), commentStart)
		if start < 0 {
			return
		}
		comment := Span{block.Start + start, block.End}
		end := strings.Index(s.file.Slice(comment), commentEnd)
		if end >= 0 {
			comment.End = comment.Start + end + len(commentEnd)
		}
		s.file.Comments = append(s.file.Comments, comment)
		block.Start = comment.End
	}
}

// inlineComments parses the comments within a paragraph.
type inlineComments struct{}

func (inlineComments) Trigger() []byte { return []byte{'<'} }

func (inlineComments) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if !bytes.HasPrefix(line, []byte(commentStart)) {
		return nil
	}
	scan := scanOf(pc)
	scan.addElement()
	rest := reader.Source()[segment.Start:][:restOfBlock(parent, segment.Start)]
	length := bytes.Index(rest, []byte(commentEnd))
	if length < 0 {
		scan.rescan(len(rest))
		return nil
	}
	end := segment.Start + length + len(commentEnd)
	for line != nil && segment.Stop < end {
		reader.AdvanceLine()
		line, segment = reader.PeekLine()
	}
	scan.file.Comments = append(scan.file.Comments, scan.span(end-length-len(commentEnd), end))
	reader.Advance(max(0, end-segment.Start))
	return ast.NewRawHTML()
}
