package writing

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"mnemolint/lint/memory"
)

// RelativePath returns the path to a file from a directory, both in the folder.
func RelativePath(fromDir, to string) string {
	up := ""
	for dir := fromDir; dir != "."; dir = path.Dir(dir) {
		below, found := strings.CutPrefix(to, dir+"/")
		if found {
			return up + below
		}
		up += "../"
	}
	return up + to
}

// destination writes the path from one file to another as a markdown link's target.
func destination(from, to *memory.File, inAngles bool) string {
	return EscapePath(RelativePath(path.Dir(from.Path), to.Path), inAngles)
}

// EscapePath writes a path as a link's target. Between angle brackets, spaces and parentheses can stay.
func EscapePath(name string, inAngles bool) string {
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

// Inert escapes the characters that could start a link, a comment or an unclosed code span. Closed code spans are kept.
// If inLabel is set, no bracket is left unescaped.
func Inert(text string, inLabel bool) string {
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
		return WikiTargetLike(folder, from, written, to)
	}
	return MarkdownTargetLike(from, link, RelativePath(path.Dir(from.Path), to.Path))
}

// MarkdownTargetLike keeps the "./" and the angle brackets of a link that was written with them.
func MarkdownTargetLike(file *memory.File, link memory.Link, name string) string {
	target := EscapePath(name, strings.HasSuffix(file.Text[:link.TargetSpan.Start], "<"))
	if strings.HasPrefix(file.Slice(link.TargetSpan), "./") && !strings.HasPrefix(target, "../") {
		return "./" + target
	}
	return target
}

// WikiTargetLike keeps the path and the extension of a wikilink that was written with them.
func WikiTargetLike(folder *memory.Folder, from *memory.File, written string, to *memory.File) string {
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

// LinkText returns a link from one note to another, in the form that the folder uses.
func (w *Writer) LinkText(from, to *memory.File) string {
	usual := w.Conventions()
	// Do not put the title of a git-ignored note into a tracked file.
	if usual.linkForm == memory.MarkdownLink && w.MayCopy(to.Path, from.Path) != nil {
		return EntryStyle{label: stemLabel}.link(w.Folder, from, EntryText{Note: to})
	}
	// Link by name only if the name is a slug, since Claude Code rewrites any other name when it saves the note.
	name := to.Name()
	if usual.linksByName && name == SlugOf(name) && w.Folder.WikilinkLeads(from, name, to) {
		return "[[" + name + "]]"
	}
	// Try a wikilink first, since it needs no title, and titles are slow to generate.
	wiki := w.Folder.WikiTarget(from, to)
	if usual.linkForm == memory.Wikilink && wiki != "" {
		return "[[" + wiki + "]]"
	}
	return EntryStyle{form: usual.linkForm, label: usual.linkLabel}.link(w.Folder, from, w.EntryFor(to))
}
