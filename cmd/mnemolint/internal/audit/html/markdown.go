package html

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Strikethrough),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(asText{}, 0))),
)

// rendered returns markdown as HTML in which every tag is goldmark's own.
func rendered(source string) string {
	var html strings.Builder
	// Writing to a builder cannot fail.
	_ = markdown.Convert([]byte(source), &html)
	return html.String()
}

// asText shows a note's own HTML as it is written, and a picture by its words, so that nothing runs or is fetched.
type asText struct{}

func (asText) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	for kind, tags := range map[ast.NodeKind][2]string{ast.KindHTMLBlock: {"<pre>", "</pre>"}, ast.KindRawHTML: {}, ast.KindImage: {"[picture: ", "]"}} {
		registry.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				_, err := w.WriteString(tags[1])
				return ast.WalkContinue, err
			}
			var text []byte
			switch node := node.(type) {
			case *ast.RawHTML:
				text = node.Segments.Value(source)
			case *ast.HTMLBlock:
				if text = node.Lines().Value(source); node.HasClosure() {
					text = append(text, node.ClosureLine.Value(source)...)
				}
			}
			_, err := w.WriteString(tags[0] + string(util.EscapeHTML(text)))
			return ast.WalkContinue, err
		})
	}
}
