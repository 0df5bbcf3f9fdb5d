package rules_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules"
)

// generate makes notes of about 2 KB from a vocabulary with a natural spread.
// Every second one has links, and hubs list them all.
func generate(count int) fstest.MapFS {
	random := rand.New(rand.NewPCG(1, 2))
	ranks := rand.NewZipf(random, 1.1, 10, 50_000)
	sentence := func(length int) string {
		words := make([]string, length)
		for i := range words {
			for n := ranks.Uint64()*7919 + 400; n > 0; n /= 20 {
				words[i] += string("bacedifogulamenipost"[n%20])
			}
		}
		return strings.Join(words, " ")
	}
	files := fstest.MapFS{}
	var names []string
	for n := range count {
		text := fmt.Sprintf("---\nname: note-%d\ndescription: %s\nmetadata:\n  type: project\n---\n%s.\n\n- %s "+
			"`%s`\n- %s\n\n**Why:** %s.\n\n**How to apply:** %s.\n",
			n, sentence(14), sentence(90), sentence(30), sentence(2), sentence(30), sentence(70), sentence(70))
		if n%2 == 1 {
			text += fmt.Sprintf("\nSee [[note-%d]] and [this](note-%d.md).\n", random.IntN(count), random.IntN(count))
		}
		names = append(names, fmt.Sprintf("note-%d.md", n))
		files[names[n]] = &fstest.MapFile{Data: []byte(text)}
	}
	const perHub = 100
	for i := 0; i < len(names); i += perHub {
		hub := memory.IndexName
		listed := names[i:min(len(names), i+perHub)]
		if len(names)-i > perHub {
			hub = fmt.Sprintf("hub-%d.md", i)
			names = append(names, hub)
		}
		var entries strings.Builder
		for _, name := range listed {
			fmt.Fprintf(&entries, "- [%s](%s) — %s\n", sentence(2), name, sentence(4))
		}
		files[hub] = &fstest.MapFile{Data: []byte(entries.String())}
	}
	return files
}

var (
	outputDir = flag.String("folder", "", "write the generated folder to this `directory`, to time other tools on it")
	noteCount = flag.Int("notes", 10_000, "how many notes -folder gets")
)

func TestWriteGeneratedFolder(t *testing.T) {
	if *outputDir == "" {
		t.Skip("-folder names no directory")
	}
	if err := os.MkdirAll(*outputDir, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, file := range generate(*noteCount) {
		if err := os.WriteFile(filepath.Join(*outputDir, name), file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func checkGenerated(t testing.TB, files fstest.MapFS, selected ...string) []lint.Finding {
	folder, err := memory.Load(files, ".", memory.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return lint.Linter{Rules: rules.All(), Select: selected}.Check(folder)
}

func BenchmarkCheck(b *testing.B) {
	for _, count := range []int{100, 10_000} {
		files := generate(count)
		for _, selection := range []string{
			"*", "link-*,index-*", "note-multi-fact", "note-duplicate", "note-unlinked",
		} {
			b.Run(fmt.Sprintf("%d/%s", count, selection), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					checkGenerated(b, files, strings.Split(selection, ",")...)
				}
			})
		}
	}
}

func TestFindingsDoNotDependOnTheProcessors(t *testing.T) {
	files := generate(250)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := describe(checkGenerated(t, files))
	if !strings.Contains(want, "paste") || strings.Contains(want, "index-") {
		t.Fatalf("the generated folder should be listed whole, and have links to suggest:\n%.500s", want)
	}
	for _, processors := range []int{2, 16} {
		runtime.GOMAXPROCS(processors)
		if describe(checkGenerated(t, files)) != want {
			t.Errorf("other findings on %d processors", processors)
		}
	}
}
