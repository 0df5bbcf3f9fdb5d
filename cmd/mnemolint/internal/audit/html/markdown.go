package html

import (
	"regexp"
	"strings"
	"unicode"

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

var (
	// labelledLine matches a line that starts with a label, such as "**Why:**" or "How to apply:".
	labelledLine = regexp.MustCompile(`^[\s>]*(\*\*[^*]{1,40}([:：]\*\*|\*\* ?[:：])|[\p{Lu}\p{Lo}][\pL ]{1,24}([:] |：))`)
	// blockMarkers matches what comes before the words of a list item, a heading, a quotation or a table row.
	blockMarkers = regexp.MustCompile(`^(\s*(>|[-*+]\s|\d+[.)]\s|#+\s|\|))*\s*`)
)

const (
	// cutMark is a private-use character that carries the place of the index's cut through the renderer.
	cutMark   = "\ue001"
	cutNotice = `<span class="cut">Claude Code loads nothing from here on</span>`
)

// rendered returns lines of markdown as HTML in which every tag is goldmark's own, apart from the notice of the cut.
// firstUnloaded is the index of the first line that Claude Code does not load.
func rendered(lines []string, firstUnloaded int) string {
	var source strings.Builder
	isCutMarked := false
	for i, line := range lines {
		line = strings.ReplaceAll(line, cutMark, "")
		if i >= firstUnloaded && !isCutMarked && hasWords(line) {
			start := len(blockMarkers.FindString(line))
			line = line[:start] + cutMark + " " + line[start:]
			isCutMarked = true
		}
		source.WriteString(line)
		// Markdown joins lines, unless the first ends with two spaces.
		if i+1 < len(lines) && hasWords(line) && labelledLine.MatchString(lines[i+1]) {
			source.WriteString("  ")
		}
		source.WriteString("\n")
	}
	var html strings.Builder
	// Writing to a builder cannot fail.
	_ = markdown.Convert([]byte(source.String()), &html)
	return strings.Replace(html.String(), cutMark+" ", cutNotice, 1)
}

// hasWords reports whether a line has text, and not only markup such as a rule or a code fence.
func hasWords(line string) bool {
	return strings.ContainsFunc(line, unicode.IsLetter) && !strings.HasPrefix(strings.TrimSpace(line), "```")
}

// asText renders a note's raw HTML as plain text, and an image as its alt text, so that nothing runs or is fetched.
type asText struct{}

func (asText) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	for kind, tags := range map[ast.NodeKind][2]string{
		ast.KindHTMLBlock: {"<pre>", "</pre>"}, ast.KindRawHTML: {}, ast.KindImage: {"[picture: ", "]"},
	} {
		registry.Register(kind,
			func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
				if !entering {
					_, err := w.WriteString(tags[1])
					return ast.WalkContinue, err
				}
				var text []byte
				switch node := node.(type) {
				case *ast.RawHTML:
					text = node.Segments.Value(source)
				case *ast.HTMLBlock:
					text = node.Lines().Value(source)
					if node.HasClosure() {
						text = append(text, node.ClosureLine.Value(source)...)
					}
				}
				_, err := w.WriteString(tags[0] + string(util.EscapeHTML(text)))
				return ast.WalkContinue, err
			})
	}
}
