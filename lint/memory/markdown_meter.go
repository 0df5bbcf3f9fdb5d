package memory

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// meter counts the parser's work. goldmark cannot be told to stop, so passing
// a limit unwinds it with a panic that recoverLimit turns into an error.
type meter struct{ elements, rescanned int }

type limitPassed struct{ cause error }

func (m *meter) addElement() {
	m.elements++
	if m.elements > maxMarkupElements {
		panic(limitPassed{errTooMuchMarkup})
	}
}

func (m *meter) rescan(bytes int) {
	m.rescanned += bytes
	if m.rescanned > maxRescannedBytes {
		panic(limitPassed{errTooTangled})
	}
}

func recoverLimit(err *error) {
	switch cause := recover().(type) {
	case nil:
	case limitPassed:
		*err = cause.cause
	default:
		*err = fmt.Errorf("makes the markdown parser fail: %v", cause)
	}
}

// meteredBlocks wraps a block parser to count its work against the limits.
type meteredBlocks struct{ parser.BlockParser }

func (m meteredBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	node, state := m.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, state
	}
	scanOf(pc).addElement()
	if isNestingLevel(node) {
		levels := 1
		for outer := parent; outer != nil; outer = outer.Parent() {
			if isNestingLevel(outer) {
				levels++
			}
		}
		if levels > maxNesting {
			panic(limitPassed{errMarkdownTooDeep})
		}
	}
	return node, state
}

func (m meteredBlocks) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	// goldmark keeps a record for each open block on each line.
	const costOfRecord = 80
	scanOf(pc).rescan(costOfRecord)
	return m.BlockParser.Continue(node, reader, pc)
}

func isNestingLevel(node ast.Node) bool {
	return node.Kind() == ast.KindList || node.Kind() == ast.KindBlockquote
}

// restOfBlock returns how many bytes of a block lie at or after offset.
func restOfBlock(block ast.Node, offset int) int {
	lines := block.Lines()
	return lines.At(lines.Len()-1).Stop - offset
}
