package memory

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// codeSpans wraps goldmark's code span parser to count its work against the limits.
type codeSpans struct{ parser.InlineParser }

func (c codeSpans) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	scan := scanOf(pc)
	scan.addElement()
	start := offsetOf(reader)
	node := c.InlineParser.Parse(parent, reader, pc)
	if node.Kind() != ast.KindCodeSpan {
		// goldmark allocates a node for each line that it searches for a closing backtick.
		const costOfNode = 100
		scan.rescan(restOfBlock(parent, start) + costOfNode*parent.Lines().Len())
	}
	return node
}

func offsetOf(reader text.Reader) int {
	_, position := reader.Position()
	return position.Start
}

// fences records where fenced code starts and ends, which goldmark's nodes do not say.
type fences struct{ parser.BlockParser }

func (f fences) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, line := reader.PeekLine()
	node, state := f.BlockParser.Open(parent, reader, pc)
	scan := scanOf(pc)
	if node != nil {
		scan.file.fences = append(scan.file.fences, scan.span(line.Start, line.Stop))
		scan.fenceOpen = parent.Kind() == ast.KindDocument
	}
	return node, state
}

func (f fences) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	_, line := reader.PeekLine()
	state := f.BlockParser.Continue(node, reader, pc)
	scan := scanOf(pc)
	scan.file.fences[len(scan.file.fences)-1].End = scan.body + line.Stop
	scan.fenceOpen = scan.fenceOpen && state&parser.Close == 0
	return state
}
