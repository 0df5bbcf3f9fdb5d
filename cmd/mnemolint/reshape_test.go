package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"pgregory.net/rapid"
)

// privateState keeps the journals of commands that run in this process out of the user's own.
func privateState(t testing.TB) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	xdg.Reload()
}

func filesIn(dir string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return nil
	})
	return files
}

func errorsIn(t *testing.T, dir string) map[string]int {
	var result struct {
		Findings []struct{ Rule, Severity string }
	}
	if err := json.Unmarshal([]byte(output(t, "--format", "json", dir)), &result); err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, finding := range result.Findings {
		if finding.Severity == "error" || finding.Rule == "link-broken" {
			counts[strings.Replace(finding.Rule, "index-dead-entry", "link-broken", 1)]++
		}
	}
	return counts
}

var marks = regexp.MustCompile(`mark\d+`)

// marks matches the unique word in each generated line, by which the line is traced from file to file.
func marksIn(files map[string]string) []string {
	found := marks.FindAllString(strings.Join(slices.Collect(maps.Values(files)), " "), -1)
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

// links matches the parts of a line that a step may rewrite: links, citations, and heading marks.
var links = regexp.MustCompile("\\[\\[.*?\\]\\]|\\[.*?\\](\\(.*?\\)|\\[.*?\\])?|`(new )?[^` ]*\\.md`|^#+| \\(.*\\)$")

// proseIn returns each marked line of the bodies by its mark, without its links.
func proseIn(files map[string]string) map[string]string {
	prose := map[string]string{}
	for name, content := range files {
		// A hub's entries only repeat the notes' descriptions.
		if strings.HasPrefix(name, "MEMORY") {
			continue
		}
		parts := strings.SplitN(strings.ReplaceAll(content, "\r", ""), "---\n", 3)
		for line := range strings.SplitSeq(parts[len(parts)-1], "\n") {
			mark := marks.FindString(line)
			if len(parts) == 3 && mark != "" && !strings.Contains(content, "type: reference") {
				prose[mark] += "\n" + strings.TrimSpace(links.ReplaceAllString(line, ""))
			}
		}
	}
	return prose
}

// saysTheSame reports whether all words of line still occur in order within one of lines.
func saysTheSame(line, lines string) bool {
	return regexp.MustCompile(strings.Join(strings.Fields(regexp.QuoteMeta(strings.Trim(line, "\n ,."))), ".*")).
		MatchString(lines)
}

func drawFolder(t *rapid.T) map[string]string {
	names := []string{
		"a.md", "feedback_no_gloves.md", "yard/a.md", "yard/été 2031.md", "queen-marking.md", "archive/old.md",
	}
	lines := []string{
		"Plain words MARK.", "", "## Heading MARK", "- item MARK", "See [[queen-marking|the queens]] MARK.",
		"[Gloves](feedback_no_gloves.md#why) MARK",
		"`queen-marking.md` MARK", "```\ncode MARK\n```", "| a | b |\n|---|---|\n| MARK | c |", "Related: [[a]]",
		"[it][r] MARK\n\n[r]: a.md", "蜂箱 MARK。",
		"The queen-marking pen MARK dries.", "Run `queen-marking --all MARK` first.",
		"Never MARK:\n\n- one MARK\n- two MARK", "Said once[^1] MARK.\n\n[^1]: Footnote MARK.",
	}
	entries := []string{
		"- [Note](<%s>) — hook", "- [Note](<%s>) — a hook,\n  wrapped", "* [[%s]]",
		"\n## Part\n\n1. [Note](<%s>): hook", "See `%s`.",
	}
	files := map[string]string{"MEMORY.md": ""}
	mark := 0
	for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(names), 2, 6, rapid.ID).Draw(t, "names") {
		files[name] = fmt.Sprintf(rapid.SampledFrom([]string{
			"---\nname: %s\ndescription: About MARK\ntype: project\n---\n",
			"---\nmetadata:\n  type: feedback\n---\n%.0s",
		}).Draw(t, "header"),
			strings.TrimSuffix(filepath.Base(name), ".md")) +
			strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines), 1, 7).Draw(t, "body"), "\n") + "\n"
		for ; strings.Contains(files[name], "MARK"); mark++ {
			files[name] = strings.Replace(files[name], "MARK", "mark"+strconv.Itoa(mark), 1)
		}
		if rapid.IntRange(0, 5).Draw(t, "listed") > 0 {
			files["MEMORY.md"] += fmt.Sprintf(rapid.SampledFrom(entries).Draw(t, "entry"), name) + "\n"
		}
	}
	if rapid.Bool().Draw(t, "empty hub") {
		files["MEMORY-yard.md"] = "# Yard\n"
	}
	files["MEMORY.md"] += strings.Repeat("- filler\n", rapid.SampledFrom([]int{0, 170}).Draw(t, "filler"))
	if rapid.Bool().Draw(t, "crlf") {
		for name := range files {
			files[name] = strings.ReplaceAll(files[name], "\n", "\r\n")
		}
	}
	return files
}

func drawCommand(t *rapid.T, dir string) []string {
	var notes []string
	for _, name := range slices.Sorted(maps.Keys(filesIn(dir))) {
		if strings.HasSuffix(name, ".md") {
			notes = append(notes, filepath.Join(dir, name))
		}
	}
	note := rapid.SampledFrom(notes).Draw(t, "note")
	other := rapid.SampledFrom(notes).Draw(t, "other")
	inFolder, _ := filepath.Rel(dir, note)
	outside := filepath.Dir(filepath.Dir(dir))
	plans := map[string]string{
		"keep":    fmt.Sprintf("{keep: %q, rule: note-unlinked}", inFolder),
		"replace": fmt.Sprintf("{replace: %q, old: About, new: About roughly}", inFolder),
	}
	for name, step := range plans {
		err := os.WriteFile(filepath.Join(outside, name), []byte("version: 1\nsteps:\n- "+step), 0o600)
		if err != nil {
			t.Fatal(err)
		}
	}
	return rapid.SampledFrom([][]string{
		{"set", note, "--title", "Reworded", "--type", "user"}, {"retire", note}, {"retire", note, "--by", other},
		{"hub", "--name", "MEMORY-yard", "--note", note, dir},
		{"import", filepath.Join(outside, "source"), "--into", dir},
		{"apply", filepath.Join(outside, "keep"), dir}, {"apply", filepath.Join(outside, "replace"), dir},
		{"review", "--accept", dir}, {"review", dir}, {"snapshot", "--replace", dir}, {"review", "--snapshot", dir},
		{
			"mv", note, rapid.SampledFrom([]string{
				"a", "new name", filepath.Join(dir, "yard") + "/", filepath.Join(dir, "far", "queen-marking.md"),
			}).Draw(t, "new"),
		},
		{"split", note, "--at", strconv.Itoa(rapid.IntRange(5, 12).Draw(t, "line"))},
		{"rm", note, "--unlink"}, {"merge", note, other}, {"link", note, other},
		{"hub", "--fit", dir}, {"hub", "--section", "Part", dir}, {"check", "--fix", dir},
	}).Draw(t, "command")
}

func TestRandomCommandsLoseNothingAndAreUndone(t *testing.T) {
	seed := flag.Lookup("rapid.seed")
	if seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	privateState(t)
	rapid.Check(t, func(r *rapid.T) {
		dir := filepath.Join(t.TempDir(), ".claude", "memory")
		for name, content := range drawFolder(r) {
			write(t, filepath.Join(dir, name), content)
		}
		source := filepath.Join(dir, "..", "..", "source")
		write(t, filepath.Join(source, "MEMORY.md"), "- Not now: [Smoker](a.md) — a hook,\n  wrapped\n")
		write(t, filepath.Join(source, "a.md"), "---\ntype: user\n---\nLight the smoker first.\n")
		states := []map[string]string{filesIn(dir)}
		output(t, "snapshot", dir)
		snapshot := states[0]
		for range 6 {
			before := states[len(states)-1]
			had := errorsIn(t, dir)
			command := drawCommand(r, dir)
			var said strings.Builder
			code := run(command, nil, &said, &said)
			after := filesIn(dir)
			if strings.Contains(said.String(), "internal error") ||
				strings.Contains(said.String(), "bug in mnemolint") || strings.Contains(said.String(), "overlap") {
				r.Fatalf("%s", said.String())
			}
			if command[0] == "snapshot" {
				snapshot = after
			}
			if maps.Equal(before, after) {
				continue
			}
			if code == exitFailed {
				r.Fatalf("a refusal changed the folder: %s", said.String())
			}
			kept := maps.Clone(before)
			removed, _ := filepath.Rel(dir, command[1])
			if command[0] == "rm" {
				delete(kept, removed)
				maps.DeleteFunc(kept, func(name, _ string) bool {
					return name == "MEMORY.md" || strings.HasPrefix(name, "hub") || strings.HasPrefix(name, "MEMORY")
				})
			}
			lost := slices.DeleteFunc(marksIn(kept), func(mark string) bool {
				return slices.Contains(marksIn(after), mark)
			})
			if len(lost) > 0 {
				r.Fatalf("lost %v:\n%q\n%q", lost, before, after)
			}
			for mark, lines := range proseIn(kept) {
				line, _, _ := strings.Cut(lines[1:], "\n")
				if !saysTheSame(line, strings.Join(slices.Collect(maps.Values(after)), "\n")) {
					r.Fatalf("the line of %s has changed:\n%q\n%q", mark, before, after)
				}
			}
			for rule, count := range errorsIn(t, dir) {
				if count > had[rule] && rule != "link-broken" {
					r.Fatalf("a new %s:\n%q\n%q", rule, before, after)
				}
			}
			states = append(states, after)
		}
		if rapid.Bool().Draw(r, "edits later") {
			checkLaterEditSurvives(t, r, dir, snapshot)
			return
		}
		for _, state := range slices.Backward(states[:len(states)-1]) {
			output(t, "undo", dir)
			if !maps.Equal(filesIn(dir), state) {
				r.Fatalf("undo gives\n%q, want\n%q", filesIn(dir), state)
			}
		}
	})
}

// checkLaterEditSurvives adds a line to a file, and undoes every change. The line must still be in the folder.
// Going back to the snapshot must then restore each of its notes.
func checkLaterEditSurvives(t *testing.T, r *rapid.T, dir string, snapshot map[string]string) {
	files := filesIn(dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return !strings.HasSuffix(name, ".md") })
	edited := rapid.SampledFrom(slices.Sorted(maps.Keys(files))).Draw(r, "edited")
	write(t, filepath.Join(dir, edited), files[edited]+"\nAdded later, mark9999.\n")
	var said strings.Builder
	for code := 0; code == 0; {
		code = run([]string{"undo", "--force", dir}, nil, &said, &said)
	}
	if !strings.Contains(said.String(), "nothing to undo") || !slices.Contains(marksIn(filesIn(dir)), "mark9999") {
		r.Fatalf("undo stopped early, or lost the line added to %s:\n%s\n%q", edited, said.String(), filesIn(dir))
	}
	run([]string{"undo", "--snapshot", dir}, nil, &said, &said)
	restored := filesIn(dir)
	for name, content := range snapshot {
		// The index and the hubs also keep the entries of notes that were made since.
		if restored[name] != content && !strings.Contains(strings.ToLower(name), "memory") &&
			!strings.HasPrefix(name, "hub") {
			r.Fatalf("undo --snapshot gives %s as %q, want %q:\n%s", name, restored[name], content, said.String())
		}
	}
}
