package tidy

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// typist presses keys, and corrects the type of any file that it is to edit.
type typist struct {
	strings.Builder
	keys string
}

func (*typist) Width() int { return 120 }

func (t *typist) Key() (key byte, err error) {
	if t.keys == "" {
		return 0, io.EOF
	}
	key, t.keys = t.keys[0], t.keys[1:]
	return key, nil
}

func (*typist) Edit(path string) error {
	content, _ := os.ReadFile(path)
	return os.WriteFile(path, []byte(strings.Replace(string(content), "decision", "project", 1)), 0o644)
}

func TestTheWalk(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	xdg.Reload()
	// The example's findings come in this order: index-unlisted, type-invalid, note-multi-fact, note-unlinked.
	for _, c := range []struct{ keys, shown, file, holds, left string }{
		{"yeyy", "3 changes made|Done.", "flour-supplier.md", "Related: [[", ""},
		{"q", "1 of 4|+ - [Allergen labels]|0 changes made, 0 skipped, 4 not looked at", "", "", "index-unlisted note-unlinked note-multi-fact type-invalid"},
		{"ss2yq", "shop-notes.md keeps|│ 1 gift-vouchers|│ 2 late-requests", "gift-vouchers-expire-year-late.md", "Late requests", "index-unlisted note-unlinked type-invalid"},
		{"sss2y", "→ 1 dough-sheet.md|→ 2 ", "flour-supplier.md", "Related: [[", "index-unlisted note-multi-fact type-invalid"},
		{"iiii", "4 changes made", "shop-notes.md", "<!-- mnemolint-ignore-file note-multi-fact -->", ""},
		{"yu", "Undid", "", "", "index-unlisted note-unlinked note-multi-fact type-invalid"},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("../../../../testdata/example")); err != nil {
			t.Fatal(err)
		}
		w, _ := workspace.New(dir, func(string) {})
		load := func() *workspace.Loaded {
			targets, _ := w.Find(nil)
			folder, err := w.Load(targets[0])
			if err != nil {
				t.Fatal(err)
			}
			return folder
		}
		terminal := &typist{keys: c.keys}
		if err := Run(w, load(), terminal, display.Palette{}); err != nil {
			t.Fatal(err)
		}
		for text := range strings.SplitSeq(c.shown, "|") {
			if !strings.Contains(terminal.String(), text) {
				t.Errorf("%s: %q is not shown:\n%s", c.keys, text, terminal)
			}
		}
		outcome, _ := w.Check(load())
		var left []string
		for _, finding := range outcome.Shown {
			left = append(left, finding.Rule)
		}
		if content, _ := os.ReadFile(filepath.Join(dir, c.file)); strings.Join(left, " ") != c.left || !strings.Contains(string(content), c.holds) {
			t.Errorf("%s leaves %v, and %q in %s", c.keys, left, content, c.file)
		}
	}
}
