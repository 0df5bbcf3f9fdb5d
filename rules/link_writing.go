package rules

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"mnemolint/lint/memory"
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

// linkText returns a link from one note to another, ready to paste.
func linkText(folder *memory.Folder, from, to *memory.File) string {
	if target := folder.WikiTarget(from, to); target != "" {
		return "[[" + target + "]]"
	}
	return "[" + inert(oneLine(to.Stem()), true) + "](" + destination(from, to, false) + ")"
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
