package edit

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
)

var update = flag.Bool("update", false, "rewrite the expected parts of the fixtures")

// reshape runs a command such as "mv a.md b.md" or "split a.md 8 12:name".
func reshape(folder *memory.Folder, command string) (*Reshaping, error) {
	e := NewEditor(folder, Options{Ignored: func(path string) bool { return strings.Contains(path, ".local") }})
	args := strings.Fields(command)
	note := folder.At(args[len(args)-1])
	switch args[0] {
	case "mv":
		return e.Move(folder.At(args[1]), args[2])
	case "rm", "unlink":
		return e.Remove(note, args[0] == "unlink")
	case "merge":
		return e.Merge(folder.At(args[1]), note)
	case "link":
		return e.Link(folder.At(args[1]), note)
	case "section":
		return e.MoveSection(args[1])
	case "fit":
		return e.Fit()
	}
	var cuts []Cut
	for _, at := range args[2:] {
		number, name, _ := strings.Cut(at, ":")
		line, _ := strconv.Atoi(number)
		cuts = append(cuts, Cut{
			len(strings.Join(strings.SplitAfter(folder.At(args[1]).Text, "\n")[:line-1], "")), name,
		})
	}
	return e.Split(folder.At(args[1]), cuts)
}

// TestReshaping runs each line after "commands:" in an archive of testdata/reshaping on
// the archive's folder. The file "want" holds what each writes, or why it is refused.
func TestReshaping(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/reshaping/*")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files := tree{}
		got := ""
		for _, file := range archive.Files {
			files[file.Name] = string(file.Data)
		}
		_, commands, _ := strings.Cut(string(archive.Comment), "commands:\n")
		for command := range strings.Lines(commands) {
			plain := outcome(files.load(t), command)
			got += "$ " + command + plain
			crlf := tree{}
			for name, content := range files {
				crlf[name] = strings.ReplaceAll(content, "\n", "\r\n")
			}
			other := outcome(crlf.load(t), command)
			if strings.ReplaceAll(other, "\r\n", "\n") != plain ||
				strings.Count(other, "\r\n") != strings.Count(plain, "\n+")+strings.Count(plain, "\n-") {
				t.Errorf("%s with CRLF gives %q", command, other)
			}
		}
		if *update {
			archive.Files = append(slices.DeleteFunc(archive.Files, func(file txtar.File) bool {
				return file.Name == "want"
			}), txtar.File{Name: "want", Data: []byte(got)})
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if diff := udiff.Unified(path, "got", files["want"], got); diff != "" || got == "" {
			t.Error(diff)
		}
	}
}

func outcome(folder *memory.Folder, command string) string {
	result, err := reshape(folder, command)
	if err != nil {
		return "refused: " + err.Error() + "\n"
	}
	var text strings.Builder
	for _, change := range Difference(folder, result.Folder) {
		if change.Deleted {
			text.WriteString(change.Path + " is deleted\n")
			continue
		}
		text.WriteString(change.Path + ":\n")
		for _, line := range strings.SplitAfter(udiff.Unified("a", "b", change.Before, change.After), "\n")[2:] {
			if strings.IndexAny(line, "+-") == 0 {
				text.WriteString(line)
			}
		}
	}
	return text.String()
}

// shelves makes notes on a number of subjects, every twentieth of them feedback.
func shelves(count, subjects int) tree {
	files := tree{}
	for n := range count {
		noteType := map[bool]string{false: "project", true: "feedback"}[n%20 == 19]
		subject := []string{"honey", "queen", "varroa", "wax", "swarm", "smoker"}[n%subjects%6] + strings.Repeat("x",
			n%subjects/6)
		files[fmt.Sprintf("n%d.md", n)] = fmt.Sprintf(
			"---\ndescription: On %s, crate %d\ntype: %s\n---\nThe %[1]s is kept. See [[n%[4]d]].\n", subject, n,
			noteType, n%subjects,
		)
	}
	return files
}

func TestFit(t *testing.T) {
	line := func(format string, count int) (index string) {
		for n := range count {
			index += strings.ReplaceAll(format, "N", strconv.Itoa(n))
		}
		return index
	}
	for name, index := range map[string]string{
		"missing": "", "a list": line("- [Crate N](nN.md) — mine\n", 240), "a loose list": line("1. [[nN]]\n\n", 240),
		"a table":       "| File | About |\n|---|---|\n" + line("| [[nN]] | mine |\n", 240),
		"no bullets":    line("`nN.md`: mine\n", 240),
		"tiny sections": line("## Part N\n\n- [[nN]]\n\n", 240),
		"content":       "## Log\n\n" + line("- Day N was calm.\n", 300),
		"long lines":    line("- [[nN]] "+strings.Repeat("word ", 60)+"\n", 100),
	} {
		files := shelves(240, 6)
		if index != "" {
			files["MEMORY.md"] = index
		}
		result, err := reshape(files.load(t), "fit")
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		folder := result.Folder
		everything := map[string]bool{}
		share := folder.Budget().Share()
		if share >= memory.CrowdedShare || share < 0.3 && name != "content" {
			t.Errorf("%s: the index is at %.2f", name, share)
		}
		for _, file := range folder.Files {
			for text := range strings.Lines(file.Text) {
				everything[text] = true
			}
			inIndex := slices.ContainsFunc(folder.Index.Entries, func(entry memory.Link) bool {
				return entry.To == file
			})
			// An unlisted feedback note does not take the place of a listed note.
			hasClaim := file.Type() == "feedback" &&
				(name != "long lines" || strings.Contains(index, "[["+file.Stem()+"]]"))
			if file.Kind != memory.Index &&
				(!file.Listed || len(file.Entries) > writing.LargestHub || hasClaim && !inIndex) {
				t.Errorf("%s: %s is unlisted, too long or out of sight", name, file.Path)
			}
		}
		for text := range strings.Lines(index) {
			if !everything[text] {
				t.Fatalf("%s: %q is lost", name, text)
			}
		}
	}
}

func TestFitNamesEachHubForItsOneSubject(t *testing.T) {
	result, err := reshape(shelves(240, 6).load(t), "fit")
	if err != nil {
		t.Fatal(err)
	}
	for _, hub := range result.Folder.Notes {
		for _, entry := range hub.Entries {
			subject := strings.TrimPrefix(hub.Stem(), "hub-")
			if !strings.HasPrefix(entry.To.Description(), "On "+subject+",") {
				t.Fatalf("%s lists a note %s", hub.Path, entry.To.Description())
			}
		}
	}
}

func TestFitListsTheOwnersHubAndMovesNothing(t *testing.T) {
	files := shelves(300, 6)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		files["all.md"] += "- [[" + name + "]]\n"
	}
	result, err := reshape(files.load(t), "fit")
	if err != nil || result.Folder.Index.Text != "- [All](all.md)\n" {
		t.Error(result, err)
	}
}

func TestUnlinkingMayJoinWords(t *testing.T) {
	result, err := reshape(tree{"MEMORY.md": "", "a.md": "窑", "b.md": "见[窑](a.md)的说明, and [kiln](a.md)s.\n"}.load(t),
		"unlink a.md")
	if err != nil || result.Folder.At("b.md").Text != "见窑的说明, and kilns.\n" {
		t.Error(result, err)
	}
}

// FuzzReshaping asserts that a command is refused for a reason of the user's, or keeps every word.
func FuzzReshaping(f *testing.F) {
	f.Add("## P\n- [A](a.md) · [[b]]\n",
		"---\nname: a\nrelated: \"[[b]]\"\n---\nOne [x][r].\n\n## Two\n\n```\nc\n```\n\n[r]: b.md\n",
		"See `a.md`, [[a#two|it]] ![p](./p.png).\n\nRelated: [a.md](<a.md>)", uint8(40))
	f.Fuzz(func(t *testing.T, index, a, b string, offset uint8) {
		folder := tree{"MEMORY.md": index, "a.md": a, "b.md": b}.load(t)
		check := func(_ *Reshaping, err error) {
			if err != nil && (strings.Contains(err.Error(), "bug in mnemolint") ||
				strings.Contains(err.Error(), "overlap") || strings.Contains(err.Error(), "an edit of")) {
				t.Error(err)
			}
		}
		for _, command := range []string{
			"mv a.md sub/new-name.md", "unlink a.md", "merge a.md b.md", "link b.md a.md", "section P", "fit",
		} {
			check(reshape(folder, command))
		}
		note := folder.At("a.md")
		check(NewEditor(folder, Options{}).Split(note, []Cut{
			{Offset: note.Line(min(int(offset), len(note.Text))).Start},
		}))
	})
}

func TestANoteThatCannotBeReadIsNotRemoved(t *testing.T) {
	_, err := reshape(tree{"a.md": "\x00"}.load(t), "rm a.md")
	if err == nil || !strings.Contains(err.Error(), "could not bring it back") {
		t.Error(err)
	}
}
