package edit

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"mnemolint/lint/memory"
)

// tree maps paths to content.
type tree map[string]string

func (files tree) load(t testing.TB) *memory.Folder {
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

func TestAChangesetEditsCreatesDeletesAndRenames(t *testing.T) {
	before := tree{"MEMORY.md": "- [[a]]\n- [b](b.md)\n", "a.md": "\ufeffone", "b.md": "two"}.load(t)
	changes := New(before)
	a := before.Find("a")[0]
	changes.Edit(a, Insert(3, "!"), Insert(0, "¡"))
	changes.Rename(a, "sub/a.md")
	changes.Delete(before.Find("b")[0])
	changes.Create("c.md", "three")
	after, err := changes.Apply()
	if err != nil {
		t.Fatal(err)
	}
	want := "[{a.md \ufeffone  false true} {b.md two  false true} {c.md  three true false} {sub/a.md  \ufeff¡one! " +
		"true false}]"
	got := fmt.Sprint(Difference(before, after))
	if got != want {
		t.Error(got)
	}
	links := after.Index.Links
	if links[0].To.Path != "sub/a.md" || !links[1].Missing {
		t.Errorf("the links were not resolved again: %+v", links)
	}
}

func TestAChangesetThatWouldHarmIsRefused(t *testing.T) {
	folder := tree{
		"a.md":      "one",
		"b.md":      "two",
		"wide.md":   "\xff\xfea\x00",
		"torn.md":   "<<<<<<< mine\n",
		"binary.md": "\x00",
	}.load(t)
	a := folder.Find("a")[0]
	for cause, change := range map[string]func(*Changeset){
		"b.md exists":         func(c *Changeset) { c.Rename(a, "b.md") },
		"a.md exists":         func(c *Changeset) { c.Create("a.md", "") },
		"not a free path":     func(c *Changeset) { c.Create("../c.md", "") },
		"d.md is not a free":  func(c *Changeset) { c.Create("d.md", ""); c.Rename(a, "d.md") },
		"earlier state":       func(c *Changeset) { c.Edit(folder.Changed(nil, nil).At("a.md"), Insert(0, "x")) },
		"conflict copy":       func(c *Changeset) { c.Rename(a, "a.sync-conflict-1.md") },
		"NUL byte":            func(c *Changeset) { c.Edit(a, Insert(0, "\x00")) },
		"UTF-16":              func(c *Changeset) { c.Edit(folder.At("wide.md"), Insert(0, "x")) },
		"unresolved merge":    func(c *Changeset) { c.Edit(folder.At("torn.md"), Insert(0, "x")) },
		"binary.md is binary": func(c *Changeset) { c.Rename(folder.At("binary.md"), "e.md") },
		"load limit":          func(c *Changeset) { c.Edit(folder.Index, Insert(0, strings.Repeat("x\n", 201))) },
		"overlap": func(c *Changeset) {
			c.Edit(a, Edit{Span: memory.Span{End: 2}}, Edit{Span: memory.Span{Start: 1, End: 3}})
		},
		"lies outside":     func(c *Changeset) { c.Edit(a, Insert(4, "x")) },
		"break the frontm": func(c *Changeset) { c.Edit(a, Insert(0, "---\na: b: c\n---\n")) },
	} {
		changes := New(folder)
		change(changes)
		_, err := changes.Apply()
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestAFileKeptAcrossAChangeIsRefusedOrLookedUpAgain(t *testing.T) {
	before := tree{"a.md": "One.", "b.md": "Two."}.load(t)
	a := before.At("a.md")
	b := before.At("b.md")
	after := before.Changed(map[string]string{"a.md": "One. [[b]]"}, nil)
	_, err := NewEditor(after, Options{}).Remove(b, false)
	if err == nil || !strings.Contains(err.Error(), "earlier state") {
		t.Error(err)
	}
	if len(after.Backlinks(b)) != 1 || len(after.Outgoing(a)) != 1 {
		t.Error(after.Backlinks(b), after.Outgoing(a))
	}
}

func TestASplitNeedsACutWithinTheNote(t *testing.T) {
	folder := tree{"a.md": "One.\n\nTwo.\n"}.load(t)
	for cause, cuts := range map[string][]Cut{"no place to cut": nil, "lies outside": {{Offset: 99}}} {
		_, err := NewEditor(folder, Options{}).Split(folder.At("a.md"), cuts)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}
