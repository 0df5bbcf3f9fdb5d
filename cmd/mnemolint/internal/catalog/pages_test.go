package catalog

import (
	"strings"
	"testing"
	"unicode/utf8"

	"mnemolint/lint/memory"
)

func TestOnlyAFileLongerThanAPageIsCut(t *testing.T) {
	const room = 100
	short := "=== a.md\n" + strings.Repeat("short\n", 10)
	long := "=== b.md\n" + strings.Repeat("a longer line\n", 20)
	unbroken := "=== c.md\n" + strings.Repeat("😀", 200) + "\n"
	pages := Pages([]string{short, short, long, unbroken}, room)
	if pages[0] != short || pages[1] != short {
		t.Errorf("the short files are cut: %q", pages[:2])
	}
	for _, page := range pages {
		if memory.Units(page) > room || !strings.HasPrefix(page, "=== ") || !utf8.ValidString(page) {
			t.Errorf("bad page %q", page)
		}
	}
	whole := strings.Join(pages, "")
	if strings.Count(whole, "a longer line\n") != 20 || strings.Count(whole, "😀") != 200 {
		t.Errorf("text is lost or torn: %q", whole)
	}
}
