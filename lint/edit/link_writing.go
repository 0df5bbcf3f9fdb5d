package edit

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"mnemolint/lint/memory"
)

// relativePath returns the path to a file from a directory, both in the folder.
func relativePath(fromDir, to string) string {
	up := ""
	for dir := fromDir; dir != "."; dir = path.Dir(dir) {
		if below, found := strings.CutPrefix(to, dir+"/"); found {
			return up + below
		}
		up += "../"
	}
	return up + to
}

// destination writes the path from one file to another as a markdown link's target.
func destination(from, to *memory.File, inAngles bool) string {
	return escapePath(relativePath(path.Dir(from.Path), to.Path), inAngles)
}

// escapePath writes a path as a link's target. Between angle brackets, spaces and parentheses can stay.
func escapePath(name string, inAngles bool) string {
	special := "%#?<>\\|`&:$\"[]"
	if !inAngles {
		special += " ()"
	}
	var escaped strings.Builder
	for _, r := range name {
		if strings.ContainsRune(special, r) || !unicode.IsPrint(r) {
			for _, b := range []byte(string(r)) {
				fmt.Fprintf(&escaped, "%%%02X", b)
			}
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// inert escapes what could make text a link, a comment or the start of a code
// span that never ends. Closed code spans stay; all brackets go if inLabel.
func inert(text string, inLabel bool) string {
	escapeBrackets := inLabel || strings.Contains(text, "[[") || strings.Contains(text, "](") ||
		strings.Contains(text, "][") || strings.Count(text, "[") != strings.Count(text, "]")
	keepCode := strings.Count(text, "`")%2 == 0 && !strings.Contains(text, "``")
	var escaped strings.Builder
	inCode := false
	for i, r := range text {
		rest := text[i:]
		switch {
		case r == '`' && keepCode:
			inCode = !inCode
		case inCode:
		case r == '`', strings.HasPrefix(rest, "<!--"), (r == '[' || r == ']') && escapeBrackets,
			r == '\\' && (len(rest) == 1 || strings.ContainsAny(rest[1:2], "\\`[]<|")):
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// ExactTarget returns what to write in place of a link's target so that it
// leads exactly to a note, or "" if nothing can.
func ExactTarget(folder *memory.Folder, from *memory.File, link memory.Link, to *memory.File) string {
	written := from.Slice(link.TargetSpan)
	if written == "" {
		return ""
	}
	if link.Form == memory.Wikilink {
		return wikiTargetLike(folder, from, written, to)
	}
	return markdownTargetLike(from, link, relativePath(path.Dir(from.Path), to.Path))
}

// markdownTargetLike keeps the "./" and the angle brackets of a link that was written with them.
func markdownTargetLike(file *memory.File, link memory.Link, name string) string {
	target := escapePath(name, strings.HasSuffix(file.Text[:link.TargetSpan.Start], "<"))
	if strings.HasPrefix(file.Slice(link.TargetSpan), "./") && !strings.HasPrefix(target, "../") {
		return "./" + target
	}
	return target
}

// wikiTargetLike keeps the path and the extension of a wikilink that was written with them.
func wikiTargetLike(folder *memory.Folder, from *memory.File, written string, to *memory.File) string {
	target := to.Stem()
	if strings.Contains(written, "/") {
		target = path.Join(path.Dir(to.Path), target)
	}
	if strings.HasSuffix(written, ".md") {
		target += ".md"
	}
	if folder.WikilinkLeads(from, target, to) {
		return target
	}
	return folder.WikiTarget(from, to)
}

// labelOf returns the words that a reader sees of a link.
func labelOf(file *memory.File, link memory.Link) memory.Span {
	text := file.Slice(link.Span)
	switch link.Form {
	case memory.Wikilink:
		if bar := strings.IndexByte(text, '|'); bar >= 0 {
			return memory.Span{Start: link.Start + bar + 1, End: link.End - len("]]")}
		}
		return link.TargetSpan
	case memory.MarkdownLink:
		if link.Contains(link.TargetSpan.Start) {
			text = text[:link.TargetSpan.Start-link.Start]
		}
		end := max(strings.LastIndex(text, "]("), strings.LastIndex(text, "]["))
		if end < 0 {
			end = len(text) - 1
		}
		return memory.Span{Start: link.Start + 1, End: link.Start + max(1, end)}
	default:
		return link.Span
	}
}

// LinkText returns a link from one note to another, in the form that the folder uses.
func (e *Editor) LinkText(from, to *memory.File) string {
	habits := e.habits()
	// Claude Code rewrites any other name when it next saves the note.
	if name := to.Name(); habits.linksByName && name == slugOf(name) && e.folder.WikilinkLeads(from, name, to) {
		return "[[" + name + "]]"
	}
	return entryStyle{form: habits.linkForm, label: habits.linkLabel}.link(e.folder, from, e.entryFor(to))
}
