package memory

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// codeSpans meters goldmark's code spans.
type codeSpans struct{ parser.InlineParser }

func (c codeSpans) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	scan := scanOf(pc)
	scan.addElement()
	start := offsetOf(reader)
	node := c.InlineParser.Parse(parent, reader, pc)
	if node.Kind() != ast.KindCodeSpan {
		// The search for a closing backtick made a node for each line.
		const costOfNode = 100
		scan.rescan(restOfBlock(parent, start) + costOfNode*parent.Lines().Len())
	}
	return node
}

func offsetOf(reader text.Reader) int {
	_, position := reader.Position()
	return position.Start
}
