package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"mnemolint/lint/memory"
)

var (
	record = flag.Bool("record", false,
		"write what the Claude Code named by MNEMOLINT_CLAUDE does into testdata/claude-code.json")
	seeds = flag.Int("seeds", 40, "how many generated indexes to compare with Claude Code")
)

// recording holds what Claude Code did in each case, so that the cases can be checked without it.
var recording = struct {
	sync.Mutex
	results map[string]string
}{}

// agree compares mnemolint's result with Claude Code's: from the real binary if one is given, and
// else from the recording.
func agree(t *testing.T, theirs func() string, ours func(theirs string) string) {
	t.Helper()
	recording.Lock()
	if recording.results == nil {
		if err := json.Unmarshal([]byte(read(t, absolute(t, "testdata/claude-code.json"))),
			&recording.results); err != nil {
			t.Error(err)
		}
	}
	want, recorded := recording.results[t.Name()]
	recording.Unlock()
	if claudeCode != "" {
		now := theirs()
		if *record {
			recording.Lock()
			recording.results[t.Name()] = now
			content, _ := json.MarshalIndent(recording.results, "", "  ")
			if err := os.WriteFile(absolute(t, "testdata/claude-code.json"), append(content, '\n'), 0o644); err != nil {
				t.Error(err)
			}
			recording.Unlock()
		} else if recorded && now != want {
			t.Errorf("Claude Code now gives %s, but %s is recorded", now, want)
		}
		want = now
	} else if !recorded {
		t.Fatal("nothing is recorded; set MNEMOLINT_CLAUDE and pass -record")
	}
	got := ours(want)
	if got != want {
		t.Errorf("we say %s, Claude Code %s", got, want)
	}
}

// generateIndex mixes all that may change what is loaded. Each @ is a numbered entry.
func generateIndex(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	text := pick("", "", "", "\n\n", "\ufeff", " \n", "---\nk: v\n---\n", "\n---\nk: v\n---\n", "---\n@\n@\n---\n\n",
		"--- \n\n@\n\n--- \n", "\ufeff---\nk: v\n---\n",
		"---\n@\n----\n@\n", "---\nk: a --- b\n@\n---\n", "---\n---\n", "---\n@\n ---\n@\n", "----\n@\n---\n",
		"---\n@\n--- x\n@\n")
	oddities := []string{
		"", "# Part", "\n<!-- c -->", "<!-- c -->\n", "\n<!--\nc\n\nc\n-->\n\n", "  <!-- c -->", "\n <!-- c -->\n",
		"\n    <!-- c -->\n", "text <!-- c -->",
		"\n<!-- c --> text\n", "\n<!-- a --><!-- b -->\n", "\n<!-- a --> @ <!-- b -->\n", "<!--\nc\n--> text",
		"\n> <!-- c -->\n", "\n```\n<!-- c -->\n```\n",
		"\n<!-- c -->\n \n", "\n<!-- c -->  \n", "\n<div>\n<!-- c -->\n</div>\n",
		"\n<details>\n\n<!-- c -->\n\n</details>\n", "\nText\n<!-- c -->\nText\n",
		"\n| a |\n|---|\n| b |\n<!-- c -->\n", "\u00a0", "\t", "\n***\n", "\n[r]: x.txt\n",
	}
	random.Shuffle(len(oddities), func(i, j int) { oddities[i], oddities[j] = oddities[j], oddities[i] })
	oddities = oddities[:1+random.IntN(3)]
	// A long first entry brings the limit of characters into play, among lines so short that a small error shows.
	if random.IntN(2) == 0 {
		text += "@ " + strings.Repeat(pick("xx", "字字", "😀"), 11_400) + "\n"
	}
	for range 210 {
		text += "@\n"
		if random.IntN(8) == 0 {
			text += pick(oddities...) + "\n"
		}
	}
	text += pick("", "\n\n", "<!-- never closed\n")
	for n := 1; strings.Contains(text, "@"); n++ {
		text = strings.Replace(text, "@", fmt.Sprintf("- m%d. [[n%[1]d]]", n), 1)
	}
	return strings.ReplaceAll(text, "\n", pick("\n", "\n", "\n", "\r\n", "\r\n", "\r"))
}

// ranges writes sorted numbers as "1-2 187-210".
func ranges(numbers []int) string {
	slices.Sort(numbers)
	var parts []string
	for i := 0; i < len(numbers); i++ {
		first := numbers[i]
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		parts = append(parts, fmt.Sprintf("%d-%d", first, numbers[i]))
	}
	return "loses " + strings.Join(parts, " ")
}

var projectKey = regexp.MustCompile(`[^A-Za-z0-9]`)

func (m machine) memory() string {
	return filepath.Join("home", ".claude", "projects", projectKey.ReplaceAllString(m.at("app"), "-"), "memory")
}

func TestWhatClaudeCodeLoads(t *testing.T) {
	for seed := range *seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			index := generateIndex(uint64(seed))
			count := strings.Count(index, "[[n")
			agree(t, func() string {
				m := newMachine(t)
				m.put(filepath.Join(m.memory(), memory.IndexName), index)
				shown := m.converse("app")
				shown, _, _ = strings.Cut(shown, "WARNING")
				var lost []int
				for n := 1; n <= count; n++ {
					if !strings.Contains(shown, fmt.Sprintf("[[n%d]]", n)) {
						lost = append(lost, n)
					}
				}
				return ranges(lost)
			}, func(string) string {
				files := fstest.MapFS{memory.IndexName: {Data: []byte(index)}}
				for n := 1; n <= count; n++ {
					files[fmt.Sprintf("n%d.md", n)] = &fstest.MapFile{}
				}
				folder, err := memory.Load(files, ".", memory.Options{})
				if err != nil {
					t.Fatal(err)
				}
				var lost []int
				for _, note := range slices.Concat(folder.Budget().Hidden, folder.Budget().Lost) {
					n, _ := strconv.Atoi(note.Stem()[1:])
					lost = append(lost, n)
				}
				return ranges(lost)
			})
		})
	}
}
