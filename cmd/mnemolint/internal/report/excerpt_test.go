package report

import (
	"strings"
	"testing"

	"mnemolint/lint/memory"
)

func TestUnderlinesFollowTerminalColumns(t *testing.T) {
	for _, c := range []struct {
		before, marked string
		indent, width  int
	}{
		{"see ", "[[a]]", 4, 5},
		{"記録 ", "[[蜂]]", 5, 6},
		{"e\u0301 👨\u200d🎨 ", "x", 5, 1},
		{"\t\x1b", "x", 8, 1},
		{strings.Repeat("記", 500), "x", 39, 1},
		{"", strings.Repeat("x", 300), 0, excerptWidth},
	} {
		file := &memory.File{Text: "first\n" + c.before + c.marked + " end\r\nlast"}
		start := len("first\n" + c.before)
		source, indent, width := excerpt(file, memory.Span{Start: start, End: start + len(c.marked)})
		if indent != c.indent || width != c.width || strings.ContainsAny(source, "\x1b\r\n\t") {
			t.Errorf("%.20q: %q at %d for %d", c.before, source, indent, width)
		}
	}
}
