package memory

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"
)

func describeLinks(folder *Folder) (text string) {
	for _, file := range folder.Targets() {
		text += fmt.Sprintln(file.Path, file.Kind, file.Listed, file.Retired())
		for _, link := range slices.Concat(file.Links, file.Entries, folder.Citations(file)) {
			if link.To != nil && link.To != folder.At(link.To.Path) {
				text += "stale "
			}
			text += fmt.Sprintln(" ", link.Target, cmp.Or(link.To, &File{}).Path, link.Missing, link.Inexact,
				link.Ambiguous)
		}
	}
	return text
}

func TestAChangedFolderIsWhatALoadWouldGive(t *testing.T) {
	names := []string{
		"MEMORY.md", "kiln.md", "Kiln.md", "user_kiln.md", "yard/kiln.md", "archive/kiln.md", "wax-moth.md",
		"wax-moth-trap.md", "MEMORY-old.md", "kiln 2.md",
	}
	lines := []string{
		"- [[kiln]]", "- [K](kiln.md)", "- [[Big Oven]]", "- [[wax_moth]]", "- wax-moth-trap: set", "The big oven.",
		"- [Y](yard/kiln.md)", "- `MEMORY-old.md`", "- [[yard/Kiln]]",
	}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		files := fstest.MapFS{}
		for n := range 30 {
			files[fmt.Sprintf("other%d.md", n)] = &fstest.MapFile{}
		}
		load := func() *Folder {
			folder, err := Load(maps.Clone(files), ".", Options{})
			if err != nil {
				t.Fatal(err)
			}
			return folder
		}
		folder := load()
		for range 12 {
			name := names[random.IntN(len(names))]
			text := []string{"", "---\nname: Big Oven\n---\n"}[random.IntN(2)]
			for range random.IntN(4) {
				text += lines[random.IntN(len(lines))] + "\n"
			}
			if random.IntN(4) == 0 && path.Dir(name) == "." {
				delete(files, name)
				folder = folder.Changed(nil, []string{name})
			} else {
				files[name] = &fstest.MapFile{Data: []byte(text)}
				folder = folder.Changed(map[string]string{name: text}, nil)
			}
			got := describeLinks(folder)
			want := describeLinks(load())
			if got != want {
				t.Fatalf("seed %d: %s", seed, udiff.Unified("load", "change", want, got))
			}
		}
	}
}
