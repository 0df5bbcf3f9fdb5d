package memory

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// plainParagraphs skips inline parsing for a paragraph that cannot hold a link or a comment, which saves most of
// goldmark's work. It keeps only the paragraph's start and end.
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

// plainHeadings skips inline parsing for a heading that cannot hold a link or a comment, by marking it as raw.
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
