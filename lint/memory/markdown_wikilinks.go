package memory

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// wikilinks parses [[target]], [[target#part]] and [[target|label]].
type wikilinks struct{}

func (wikilinks) Trigger() []byte { return []byte{'!', '['} }

func (wikilinks) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	open := 0
	if line[0] == '!' {
		open++
	}
	if !bytes.HasPrefix(line[open:], []byte("[[")) {
		return nil
	}
	inner := open + len("[[")
	length := bytes.IndexAny(line[inner:], "[]")
	if length <= 0 || !bytes.HasPrefix(line[inner+length:], []byte("]]")) {
		return nil
	}
	end := inner + length + len("]]")
	if isLinkDestination(line[end:]) {
		return nil
	}

	scan := scanOf(pc)
	scan.addElement()
	start := segment.Start - segment.Padding
	target := scan.span(start+inner, start+inner+length)
	cut := strings.IndexAny(scan.file.Slice(target), "|#")
	if cut >= 0 {
		target.End = target.Start + len(strings.TrimSuffix(scan.file.Slice(target)[:cut], `\`))
	}
	target = trimSpan(scan.file.Text, target)
	scan.file.Links = append(scan.file.Links, Link{
		Span: scan.span(start+open, start+end), Form: Wikilink, Target: scan.file.Slice(target), TargetSpan: target,
	})
	reader.Advance(end)
	return ast.NewString(nil)
}

// isLinkDestination reports whether "(" follows double brackets, as in [[1]](https://…). That is
// a markdown link, not a wikilink.
func isLinkDestination(after []byte) bool {
	if len(after) == 0 || after[0] != '(' {
		return false
	}
	end := bytes.IndexAny(after[1:], " ()")
	return end > 0 && after[1+end] == ')' && bytes.ContainsAny(after[1:1+end], "./#")
}
