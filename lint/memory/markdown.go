package memory

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Block is a run of text or code in the body. Its span leaves out the marks
// that open it: the hashes of a heading, the bullet of a list item.
type Block struct {
	Span
	Kind BlockKind
	// Level is a heading's level.
	Level uint8
	// Depth counts the lists around the block.
	Depth uint8
	// Ordered is set within a numbered list, Quoted within a block quote.
	Ordered, Quoted bool
}

// BlockKind tells blocks apart.
type BlockKind uint8

// The kinds of block.
const (
	Paragraph BlockKind = iota
	Heading
	// ListItem is the first paragraph of an item.
	ListItem
	TableHeader
	TableRow
	FencedCode
	IndentedCode
)

// IsCode reports whether the block is fenced or indented code.
func (b Block) IsCode() bool { return b.Kind == FencedCode || b.Kind == IndentedCode }

// markdownParser skips emphasis, and HTML other than comments. Both are slow to parse, and
// neither affects which links a note has.
var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(meteredBlocks{parser.NewSetextHeadingParser()}, 100),
			util.Prioritized(meteredBlocks{parser.NewThematicBreakParser()}, 200),
			util.Prioritized(meteredBlocks{parser.NewListParser()}, 300),
			util.Prioritized(meteredBlocks{parser.NewListItemParser()}, 400),
			util.Prioritized(meteredBlocks{parser.NewCodeBlockParser()}, 500),
			util.Prioritized(meteredBlocks{plainHeadings{parser.NewATXHeadingParser()}}, 600),
			util.Prioritized(meteredBlocks{fences{parser.NewFencedCodeBlockParser()}}, 700),
			util.Prioritized(meteredBlocks{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(meteredBlocks{commentBlocks{parser.NewHTMLBlockParser()}}, 900),
			util.Prioritized(meteredBlocks{parser.NewParagraphParser()}, 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(codeSpans{parser.NewCodeSpanParser()}, 100),
			util.Prioritized(wikilinks{}, 150),
			util.Prioritized(markdownLinks{parser.NewLinkParser()}, 200),
			util.Prioritized(inlineComments{}, 300),
		),
		parser.WithParagraphTransformers(
			util.Prioritized(linkDefinitions{}, 100),
			util.Prioritized(tableRows{}, 200),
			util.Prioritized(plainParagraphs{}, 300),
		),
	)
})

// markdownScan is the state of one parse. goldmark's offsets count from the
// start of the body; span turns them into offsets in the file.
type markdownScan struct {
	file   *File
	body   int
	source []byte
	meter
	lastCommentEnd int
	// fenceOpen is set while inside a code fence that has not been closed.
	fenceOpen bool
}

var scanKey = parser.NewContextKey()

func scanOf(pc parser.Context) *markdownScan { return pc.Get(scanKey).(*markdownScan) }

func (s *markdownScan) span(start, end int) Span { return Span{s.body + start, s.body + end} }

func (f *File) parseMarkdown(body int) (err error) {
	defer recoverLimit(&err)
	f.parseFrontmatterLinks()
	scan, document := scanMarkdown(f, Span{body, len(f.Text)})
	f.Blocks = slices.Grow(f.Blocks, 2*document.ChildCount())
	scan.addBlocks(document, Block{})
	if scan.fenceOpen {
		f.fences[len(f.fences)-1].End = len(f.Text) + 1
	}

	slices.SortStableFunc(f.Links, func(a, b Link) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortFunc(f.Comments, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	f.placeInBlocks(f.Links)
	return nil
}

// scanMarkdown parses a span of a file, and adds its links, fences and inline comments to the file.
func scanMarkdown(file *File, span Span) (*markdownScan, ast.Node) {
	source := file.Slice(span)
	scan := &markdownScan{file: file, body: span.Start, source: util.StringToReadOnlyBytes(source), lastCommentEnd: -1}
	if strings.Contains(source, commentStart) {
		scan.lastCommentEnd = strings.LastIndex(source, commentEnd)
	}
	context := parser.NewContext()
	context.Set(scanKey, scan)
	return scan, markdownParser().Parse(text.NewReader(scan.source), parser.WithContext(context))
}

// addBlocks appends the blocks beneath parent. around holds the list depth and quoting of the enclosing blocks.
func (s *markdownScan) addBlocks(parent ast.Node, around Block) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		block := around
		switch node := node.(type) {
		case *ast.List:
			block.Depth++
			block.Ordered = node.IsOrdered()
			s.addBlocks(node, block)
		case *ast.ListItem:
			s.addBlocks(node, block)
		case *ast.Blockquote:
			block.Quoted = true
			s.addBlocks(node, block)
		case *ast.LinkReferenceDefinition:
			s.addDefinition(node)
		case *ast.HTMLBlock:
			s.addCommentBlock(node)
		case *ast.Heading:
			block.Kind = Heading
			block.Level = uint8(node.Level)
			s.addLeaf(node, block)
		case plainHeading:
			block.Kind = Heading
			block.Level = uint8(node.Level)
			s.addLeaf(node, block)
		case *ast.FencedCodeBlock:
			block.Kind = FencedCode
			s.addLeaf(node, block)
		case *ast.CodeBlock:
			block.Kind = IndentedCode
			s.addLeaf(node, block)
		case *tableRow:
			block.Kind = node.kind
			s.addLeaf(node, block)
		case *ast.Paragraph, *ast.TextBlock:
			if parent.Kind() == ast.KindListItem && node.PreviousSibling() == nil {
				block.Kind = ListItem
			}
			s.addLeaf(node, block)
		}
	}
}

func (s *markdownScan) addLeaf(node ast.Node, block Block) {
	lines := node.Lines()
	if lines.Len() == 0 {
		return
	}
	block.Span = trimSpan(s.file.Text, s.span(lines.At(0).Start, lines.At(lines.Len()-1).Stop))
	if block.Start < block.End {
		s.file.Blocks = append(s.file.Blocks, block)
	}
}
