package memory

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// tableRows splits a table into one block for each row. goldmark's own table
// extension would cut [[note|label]] in two and drop the cells of a long row.
type tableRows struct{}

type tableRow struct {
	ast.TextBlock
	kind BlockKind
}

func (tableRows) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := paragraph.Lines()
	source := reader.Source()
	line := func(i int) []byte {
		segment := lines.At(i)
		return bytes.TrimSpace(source[segment.Start:segment.Stop])
	}
	isHeader := func(i int) bool { return i+1 < lines.Len() && isDelimiterRow(line(i+1)) }

	first := 0
	for first < lines.Len() && !isHeader(first) && (first > 0 || !bytes.HasPrefix(line(0), []byte("|"))) {
		first++
	}
	if first == lines.Len() {
		return
	}
	parent := paragraph.Parent()
	last := ast.Node(paragraph)
	for i := first; i < lines.Len(); i++ {
		if isDelimiterRow(line(i)) {
			continue
		}
		scanOf(pc).addElement()
		row := &tableRow{kind: TableRow}
		if isHeader(i) {
			row.kind = TableHeader
		}
		row.Lines().Append(lines.At(i))
		parent.InsertAfter(parent, last, row)
		last = row
	}
	lines.SetSliced(0, first)
	if first == 0 {
		parent.RemoveChild(parent, paragraph)
	}
}

func isDelimiterRow(line []byte) bool {
	return len(bytes.TrimLeft(line, "|-: \t")) == 0 && bytes.ContainsRune(line, '|') && bytes.ContainsRune(line, '-')
}
