// Package paths finds the paths of files and directories that a note cites.
package paths

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/memory"
	"mnemolint/rules/internal/spans"
)

// Cited is text in a note that looks like a path. Only the project's files can confirm that it is one.
type Cited struct {
	memory.Span
	// Path has forward slashes, and no "./" or line number.
	Path string
	// Passage is the block or the description that it stands in.
	Passage memory.Span
	// IsTarget is set in the target of a link, where a space must be escaped.
	IsTarget bool
}

// In returns what a file cites in its description, prose, code spans and links, in order.
func In(file *memory.File) []Cited {
	links := slices.Concat(file.Links, file.Images)
	slices.SortFunc(links, func(a, b memory.Link) int { return a.Start - b.Start })
	var all []Cited
	for _, passage := range spans.Prose(file) {
		start := passage.Start
		for ; len(links) > 0 && links[0].Start < passage.End; links = links[1:] {
			// Skip a link's label, since it only repeats the target.
			link := links[0]
			if link.Start >= passage.Start {
				all = appendTarget(appendWords(all, file, memory.Span{
					Start: min(start, link.Start), End: link.Start,
				}, passage), file, link, passage)
				start = min(max(start, link.End), passage.End)
			}
		}
		all = appendWords(all, file, memory.Span{Start: start, End: passage.End}, passage)
	}
	return all
}

// appendTarget leaves out links between notes, which have rules of their own.
func appendTarget(all []Cited, file *memory.File, link memory.Link, passage memory.Span) []Cited {
	target, _ := trim(link.Target)
	span := link.TargetSpan
	span.End -= len(lineNumber.FindString(file.Slice(span)))
	isAboutNote := link.Form != memory.MarkdownLink || link.To != nil || link.Missing
	if isAboutNote || target == "" || strings.Contains(target, ":") || span.Start >= span.End {
		return all
	}
	return append(all, Cited{span, strings.TrimPrefix(target, "./"), passage, true})
}

func appendWords(all []Cited, file *memory.File, stretch, passage memory.Span) []Cited {
	text := file.Slice(stretch)
	for at := 0; ; {
		mark := strings.IndexAny(text[at:], `./\`+"`")
		if mark < 0 {
			break
		}
		start, end := around(text, at, at+mark)
		at = max(end, at+mark+1)
		name, skipped := trim(text[start:end])
		span := memory.Span{Start: stretch.Start + start + skipped, End: stretch.Start + start + skipped + len(name)}
		isWord := start == 0 || text[start-1] != ':' || !strings.HasPrefix(name, "//")
		if isWord && isPath(name) && !memory.Within(file.Comments, span.Start) {
			all = append(all, Cited{span, strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./"), passage, false})
		}
	}
	return all
}

// quoted matches a code span that holds one path. In a code span, a path may also have any
// letter, brackets and single spaces.
var quoted = regexp.MustCompile("^`([^`\\s:#]+|[\\pL\\pN._-]+/[^`\\s./:#]+( [^`\\s:#-]+)+\\.\\w+)([:#][^`\\s]*)?`")

// around returns the bounds of the word that holds the character at mark, starting no earlier than from.
func around(text string, from, mark int) (start, end int) {
	if text[mark] == '`' {
		match := quoted.FindStringSubmatch(text[mark:])
		if match != nil && !strings.Contains(match[0], "://") {
			return mark + 1, mark + 1 + len(match[1])
		}
		return mark, mark
	}
	start = from + len(strings.TrimRightFunc(text[from:mark], inPath))
	return start, len(text) - len(strings.TrimLeftFunc(text[mark:], inPath))
}

// inPath reports whether a character can be part of a path. Glob characters count, so that no piece of a pattern is
// mistaken for a path. Chinese and similar scripts end a path.
func inPath(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(`./\_-@+~*$%<>{}`, r)
	}
	return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Mn)
}

var lineNumber = regexp.MustCompile(`(:\d+(-\d+)?)+$`)

// trim strips emphasis, a full stop and a line number from a word. skipped is the number of bytes removed at the front.
func trim(word string) (name string, skipped int) {
	name = strings.TrimRight(word, ".*")
	if strings.Contains(name, ":") {
		name = lineNumber.ReplaceAllString(name, "")
	}
	if strings.HasPrefix(name, "*") && strings.HasSuffix(strings.TrimRight(word, "."), "*") ||
		strings.HasPrefix(name, "**") {
		skipped = len(name) - len(strings.TrimLeft(name, "*"))
	}
	return name[skipped:], skipped
}

// isPath reports whether a word has a slash, an extension, or a name like Makefile.
func isPath(name string) bool {
	if !strings.ContainsFunc(name, unicode.IsLetter) || strings.ContainsAny(name, "*<>{}") {
		return false
	}
	return strings.ContainsAny(name, `/\`) || strings.ContainsFunc(path.Ext(name), unicode.IsLetter) ||
		strings.HasSuffix(name, "file") && unicode.IsUpper(rune(name[0]))
}
