package memory

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// plainParagraphs spares goldmark the inline parsing of a paragraph that can
// hold no link and no comment, which is most of its work on most notes. It
// keeps only the first byte and the end, since they give the block's span.
type plainParagraphs struct{}

func (plainParagraphs) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := paragraph.Lines()
	source := reader.Source()
	if lines.Len() == 0 {
		return
	}
	whole := text.NewSegment(lines.At(0).Start, lines.At(lines.Len()-1).Stop)
	whole = whole.TrimLeftSpace(source)
	whole = whole.TrimRightSpace(source)
	content := source[whole.Start:whole.Stop]
	if len(content) < 2 || !isPlain(content) {
		return
	}
	lines.SetSliced(0, 0)
	lines.Append(text.NewSegment(whole.Start, whole.Start+1))
	lines.Append(text.NewSegment(whole.Stop, whole.Stop))
}

func isPlain(content []byte) bool {
	return bytes.IndexByte(content, '[') < 0 && !bytes.Contains(content, []byte(commentStart))
}

// plainHeadings does the same for headings, by calling them raw.
type plainHeadings struct{ parser.BlockParser }

type plainHeading struct{ *ast.Heading }

func (plainHeading) IsRaw() bool { return true }

func (p plainHeadings) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	node, state := p.BlockParser.Open(parent, reader, pc)
	heading, opened := node.(*ast.Heading)
	if opened && isPlain(line) {
		return plainHeading{heading}, state
	}
	return node, state
}
