package outline

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Label is the name that connects a reference link or a footnote to its definition.
type Label struct {
	// Span leaves out the brackets.
	memory.Span
	// Key is the normalised label, which is equal for labels that match.
	Key string
}

// Definition is a link definition such as "[r]: kiln.md", or a footnote. Either may have several lines.
type Definition struct {
	Lines memory.Span
	Label Label
	// Target is empty for a footnote.
	Target memory.Span
}

var (
	// The markdown parser is run without footnote support, so footnotes are found with this pattern.
	footnoteStart = regexp.MustCompile(`(?m)^ {0,3}\[(\^[^\[\]\n]*)\]:`)
	bracketed     = regexp.MustCompile(`\[([^\[\]\n]+)\]`)
)

func labelAt(file *memory.File, start, end int) Label {
	return Label{memory.Span{Start: start, End: end}, strings.ToLower(wording.OneLine(file.Text[start:end]))}
}

// Definitions returns a file's definitions of links and footnotes, in order.
func Definitions(file *memory.File) []Definition {
	var all []Definition
	for _, link := range file.Definitions {
		text := file.Slice(link.Span)
		label := labelAt(file, link.Start+strings.IndexByte(text, '[')+1, link.Start+strings.Index(text, "]:"))
		if strings.HasPrefix(label.Key, "^") {
			continue
		}
		lines := memory.Span{Start: file.Line(link.Start).Start, End: file.Line(link.End).End}
		all = append(all, Definition{Lines: lines, Label: label, Target: link.TargetSpan})
	}
	if !strings.Contains(file.Text, "[^") {
		return all
	}
	for _, match := range matchesInBody(file, footnoteStart) {
		lines := file.Line(match[0])
		lines.End = footnoteEnd(file, lines.End)
		all = append(all, Definition{Lines: lines, Label: labelAt(file, match[2], match[3])})
	}
	slices.SortFunc(all, func(a, b Definition) int { return a.Lines.Start - b.Lines.Start })
	return all
}

func footnoteEnd(file *memory.File, end int) int {
	afterGap := false
	for next := LineAfter(file, end); next < len(file.Text); next = LineAfter(file, next) {
		line := file.Slice(file.Line(next))
		switch {
		case strings.TrimSpace(line) == "":
			afterGap = true
		case line[0] == ' ' || line[0] == '\t' || !afterGap && !strings.ContainsAny(line[:1], "[#-*>|`<"):
			end = file.Line(next).End
			afterGap = false
		default:
			return end
		}
	}
	return end
}

// LabelUses returns the places that may refer to a definition: [text][label], [label], [^label] and [[label]].
func LabelUses(file *memory.File) []Label {
	var uses []Label
	definitions := Definitions(file)
	for _, match := range matchesInBody(file, bracketed) {
		after := file.Text[match[1]:]
		isFootnote := file.Text[match[2]] == '^'
		defines := slices.ContainsFunc(definitions, func(definition Definition) bool {
			return definition.Label.Start == match[2]
		})
		isText := strings.HasPrefix(after, "(") ||
			strings.HasPrefix(after, "[") && !strings.HasPrefix(after, "[]") && !strings.HasPrefix(after, "[^")
		if !defines && (isFootnote || !isText) {
			uses = append(uses, labelAt(file, match[2], match[3]))
		}
	}
	return uses
}

var htmlTarget = regexp.MustCompile(
	`(?i)<(?:img|a|source|video|audio|embed|iframe)\b[^<>]*?\s(?:src|href)\s*=\s*(?:"([^"#?]*)|` +
		`'([^'#?]*)|([^\s"'>#?]+))`,
)

// UnresolvedLinks returns the paths that a file refers to in forms that the model does not
// follow: pictures, HTML and definitions.
func UnresolvedLinks(file *memory.File) []memory.Link {
	links := slices.Clone(file.Images)
	add := func(span memory.Span) {
		target, err := url.PathUnescape(file.Slice(span))
		if err == nil && target != "" {
			links = append(links, memory.Link{Span: span, Target: target, TargetSpan: span})
		}
	}
	for _, match := range matchesInBody(file, htmlTarget) {
		add(memory.Span{Start: max(match[2], match[4], match[6]), End: max(match[3], match[5], match[7])})
	}
	for _, definition := range Definitions(file) {
		add(definition.Target)
	}
	resolved := map[memory.Span]bool{}
	for _, link := range file.Links {
		resolved[link.TargetSpan] = true
	}
	return slices.DeleteFunc(links, func(link memory.Link) bool { return resolved[link.TargetSpan] })
}
