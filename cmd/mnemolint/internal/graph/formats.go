package graph

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint/memory"
)

var writers = map[string]func(Graph, io.Writer) error{"mermaid": Graph.mermaid, "dot": Graph.dot, "json": Graph.json}

// Formats returns the names of the formats.
func Formats() []string { return slices.Sorted(maps.Keys(writers)) }

// Write prints the graph in one of Formats.
func (g Graph) Write(w io.Writer, format string) error { return writers[format](g, w) }

var fills = map[string]string{"user": "#f3d3e6", "feedback": "#fbe3b5", "project": "#c9e2f6", "reference": "#c4ebdd"}

// Label returns what a note is called in a drawing.
func Label(note *memory.File) string {
	const longest = 80
	label := []rune(strings.Join(strings.Fields(cmp.Or(note.Name(), note.Stem())), " "))
	if len(label) > longest {
		label = append(label[:longest-1], '…')
	}
	return cmp.Or(escape.Text(string(label)), "?")
}

func (g Graph) mermaid(w io.Writer) error {
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	for i, note := range g.Notes {
		fmt.Fprintf(&out, "  n%d[\"%s\"]", i, mermaidText(Label(note)))
		if fills[note.Type()] != "" {
			out.WriteString(":::" + note.Type())
		}
		out.WriteString("\n")
	}
	for _, link := range g.Links {
		fmt.Fprintf(&out, "  n%d --> n%d\n", link.From, link.To)
	}
	for _, noteType := range memory.Types() {
		fmt.Fprintf(&out, "  classDef %s fill:%s,color:#000\n", noteType, fills[noteType])
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// mermaidText replaces each character that is special in Mermaid, HTML or markdown with an entity.
func mermaidText(text string) string {
	var escaped strings.Builder
	for i, r := range text {
		isInside := i > 0 && i+1 < len(text)
		joinsWords := (r == '-' || r == '_') && isInside &&
			!strings.ContainsAny(text[i-1:i]+text[i+1:i+2], " "+string(r))
		isLetter := r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r)
		if isLetter || joinsWords || r == ' ' || r == ',' {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	return escaped.String()
}

func (g Graph) dot(w io.Writer) error {
	quoting := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	var out strings.Builder
	out.WriteString(
		"digraph memory {\n  rankdir=LR;\n  node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\"];\n",
	)
	for i, note := range g.Notes {
		fmt.Fprintf(&out, "  n%d [label=\"%s\", fillcolor=\"%s\"];\n", i, quoting.Replace(Label(note)),
			cmp.Or(fills[note.Type()], "#e6e6e6"))
	}
	for _, link := range g.Links {
		fmt.Fprintf(&out, "  n%d -> n%d;\n", link.From, link.To)
	}
	_, err := io.WriteString(w, out.String()+"}\n")
	return err
}

func (g Graph) json(w io.Writer) error {
	type note struct {
		Path string `json:"path"`
		Name string `json:"name"`
		Type string `json:"type"`
	}
	type link struct {
		From string `json:"from"`
		To   string `json:"to"`
	}
	out := struct {
		Version int    `json:"version"`
		Notes   []note `json:"notes"`
		Links   []link `json:"links"`
	}{1, []note{}, []link{}}
	for _, file := range g.Notes {
		out.Notes = append(out.Notes, note{file.Path, file.Name(), file.Type()})
	}
	for _, pair := range g.Links {
		out.Links = append(out.Links, link{g.Notes[pair.From].Path, g.Notes[pair.To].Path})
	}
	return escape.JSON(w, out)
}
