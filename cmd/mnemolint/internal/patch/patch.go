// Package patch writes changes in the forms that "git apply" takes.
package patch

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/store"
)

// Text returns a unified diff for the file called name. It has no "diff --git" line, so git resolves name against its
// working directory, even in a subdirectory.
func Text(name string, write store.Write) (string, error) {
	from := label("a/" + name)
	to := label("b/" + name)
	if write.Create {
		from = "/dev/null"
	} else if write.Delete {
		to = "/dev/null"
	}
	return udiff.ToUnified(from, to, write.Before, udiff.Lines(write.Before, write.After), udiff.DefaultContextLines)
}

// IsPrintable reports whether a text patch can go to a terminal or a log as it is.
func IsPrintable(patch string) bool {
	plain := strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ").Replace(patch)
	return patch != "" && escape.Text(plain) == plain
}

// label returns a file name for a diff header. Like git, it adds a tab after a name that has spaces.
func label(name string) string {
	quoted := quote(name)
	if quoted != name || !strings.Contains(name, " ") {
		return quoted
	}
	return name + "\t"
}

// quote writes a name with odd characters as a C string.
func quote(name string) string {
	if escape.Text(name) == name && !strings.ContainsAny(name, `"\`) {
		return name
	}
	var quoted strings.Builder
	for _, b := range []byte(name) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '#' {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return `"` + quoted.String() + `"`
}
