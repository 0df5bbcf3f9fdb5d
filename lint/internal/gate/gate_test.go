package gate

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

func load(t *testing.T, files map[string]string) *memory.Folder {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	folder, err := memory.Load(fsys, ".", memory.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestEachHarmIsRefused(t *testing.T) {
	const index = "- [[kiln]]\n- [[glaze]]\n"
	before := load(t, map[string]string{
		"MEMORY.md": index, "kiln.md": "Fire it slowly. [[unwritten]]", "glaze.md": "Stir it. BAD",
	})
	private := writing.Settings{Ignored: func(path string) bool { return path == "kiln.md" }}
	unsure := writing.Settings{Doubt: func() error { return errors.New("git cannot say") }}
	faults := func(folder *memory.Folder) (found []Violation) {
		for _, note := range folder.Notes {
			for range strings.Count(note.Text, "BAD") {
				found = append(found, Violation{Rule: "bad", Path: note.Path})
			}
		}
		return found
	}
	for name, c := range map[string]struct {
		written  map[string]string
		change   Transition
		settings writing.Settings
		refusal  string
	}{
		"a lost word": {written: map[string]string{"glaze.md": "Stir. BAD"}, refusal: "lose 1 word"},
		"a word that is to go": {
			written: map[string]string{"glaze.md": "Stir. BAD"}, change: Transition{Dropped: []string{"it"}},
		},
		"a new dead link": {
			written: map[string]string{"glaze.md": "Stir it. BAD [[clay]]"}, refusal: "lead nowhere",
		},
		"an old one elsewhere": {
			written: map[string]string{"kiln.md": "Fire it slowly.", "glaze.md": "Stir it. BAD [[unwritten]]"},
		},
		"a lost entry": {
			written: map[string]string{"MEMORY.md": "- [[kiln]] glaze\n"},
			refusal: "no longer be listed: glaze.md",
		},
		"a new note with no entry": {written: map[string]string{"clay.md": "Wedge."}, refusal: "be listed: clay.md"},
		"a cut index": {
			written: map[string]string{"MEMORY.md": index + strings.Repeat("x\n", 200)}, refusal: "load limit",
		},
		"a new error": {
			written: map[string]string{"kiln.md": "Fire it slowly. [[unwritten]] BAD"},
			refusal: "add an error: kiln.md: bad",
		},
		"an error that moves": {
			written: map[string]string{"kiln.md": "Fire it slowly. [[unwritten]] BAD", "glaze.md": "Stir it."},
		},
		"a device's name": {
			written: map[string]string{"archive/Con.old.md": ""}, refusal: "refused on Windows",
		},
		"a trailing dot": {written: map[string]string{"archive/a./b.md": ""}, refusal: "refused on Windows"},
		"a long name": {
			written: map[string]string{strings.Repeat("x", 253) + ".md": ""}, refusal: "refused on Windows",
		},
		"a twin by case": {written: map[string]string{"Kiln.md": ""}, refusal: "kiln.md exists already"},
		"a private copy": {
			change:   Transition{Copies: []CopiedText{{From: "kiln.md", To: "glaze.md"}}},
			settings: private,
			refusal:  "would publish",
		},
		"a private rename": {
			change:   Transition{Copies: []CopiedText{{"kiln.md", "oven.md", true}}},
			settings: private,
			refusal:  "would publish",
		},
		"a copy without git": {
			change:   Transition{Copies: []CopiedText{{From: "kiln.md", To: "glaze.md"}}},
			settings: unsure,
			refusal:  "cannot say",
		},
		"a rename without git": {
			change: Transition{Copies: []CopiedText{{"kiln.md", "oven.md", true}}}, settings: unsure,
		},
	} {
		c.change.Before = before
		c.change.After = before.Changed(c.written, nil)
		err := c.change.Check(c.settings, faults)
		if (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
	}
}
