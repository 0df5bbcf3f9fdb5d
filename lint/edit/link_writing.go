package edit

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// destination writes the path from one file to another as a markdown link's
// target. Between angle brackets, spaces and parentheses can stay.
func destination(from, to *memory.File, inAngles bool) string {
	relative, up := to.Path, ""
	for dir := path.Dir(from.Path); dir != "."; dir = path.Dir(dir) {
		if below, found := strings.CutPrefix(to.Path, dir+"/"); found {
			relative = below
			break
		}
		up += "../"
	}
	special := "%#?<>\\|`&:$\"[]"
	if !inAngles {
		special += " ()"
	}
	var escaped strings.Builder
	for _, r := range up + relative {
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

// LinkText returns a link from one note to another, ready to paste.
func LinkText(folder *memory.Folder, from, to *memory.File) string {
	if target := folder.WikiTarget(from, to); target != "" {
		return "[[" + target + "]]"
	}
	return "[" + inert(wording.OneLine(to.Stem()), true) + "](" + destination(from, to, false) + ")"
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
		return folder.WikiTarget(from, to)
	}
	inAngles := strings.HasSuffix(from.Text[:link.TargetSpan.Start], "<")
	exact := destination(from, to, inAngles)
	if strings.HasPrefix(written, "./") && !strings.HasPrefix(exact, "../") {
		return "./" + exact
	}
	return exact
}
