package memory

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"
)

func load(t testing.TB, dir string, options Options, files map[string]string) *Folder {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	folder, err := Load(fsys, dir, options)
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func parsed(source string) *File {
	file := &File{Path: "a.md", source: source}
	file.parse(nil)
	return file
}

func TestRefusalsNameTheCause(t *testing.T) {
	for cause, source := range map[string]string{
		"2 MiB":               strings.Repeat("x", maxFileSize+1),
		"with a byte order":   "-\x00-\x00-\x00\n\x00",
		"other than UTF-8":    "\xff\xfe\x00\x00",
		"line 2 holds a NUL":  "text\nmore\x00",
		"line 2 holds the by": "\ufffd\nd\xe9j\xe0",
		"64 KiB":              "---\nk: " + strings.Repeat("v", maxFrontmatterSize) + "\n---\n",
		"nests YAML": "---\nk: " + strings.Repeat("[", maxNesting) + strings.Repeat("]",
			maxNesting) + "\n---\n",
		"nests lists": strings.Repeat("> - ", 51) + "x",
		"600,000":     strings.Repeat("[", maxMarkupElements),
		"tangled":     strings.Repeat("[a](", 20_000),
	} {
		file := parsed(source)
		if file.Err == nil || !strings.Contains(file.Err.Error(), cause) || file.Text != "" {
			t.Errorf("want %q, got %v", cause, file.Err)
		}
	}
	for _, source := range []string{
		strings.Repeat("> ", maxNesting) + "x", "```\n" + strings.Repeat("- ", 500) + "\n```",
		strings.Repeat("x", maxFileSize),
	} {
		if err := parsed(source).Err; err != nil {
			t.Errorf("%.20q is within the limits, but %v", source, err)
		}
	}
}

type deniedFS struct{ fs.FS }

func (d deniedFS) Open(name string) (fs.File, error) {
	if strings.Contains(name, "locked") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return d.FS.Open(name)
}

func TestUnreadableFilesStillExist(t *testing.T) {
	fsys := deniedFS{fstest.MapFS{"MEMORY.md": {Data: []byte("- [[locked]]")}, "locked.md": {}, "locked-dir/a.md": {}}}
	folder, err := Load(fsys, ".", Options{})
	if err != nil || len(folder.Notes) != 2 {
		t.Fatal(folder, err)
	}
	dir := folder.Notes[0]
	note := folder.Notes[1]
	if !errors.Is(dir.Err, fs.ErrPermission) || !errors.Is(note.Err, fs.ErrPermission) || !note.Listed {
		t.Error(dir.Err, note.Err, note.Listed)
	}
}

func TestLinksThatLeaveTheFolder(t *testing.T) {
	folder := load(t, "repo/.claude/memory", Options{Repository: "repo"}, map[string]string{
		"repo/plan.md": "", "repo/.claude/memory/b.md": "", "repo/.claude/memory/own/MEMORY.md": "",
		"repo/.claude/memory/own/c.md": "",
		"repo/.claude/memory/a.md": "[1](plan.md) [2](own/c.md) [3](../memory/b.md) [4](.claude/memory/b.md) " +
			"[5](gone.md)",
	})
	var got []string
	for _, link := range folder.Notes[0].Links {
		got = append(got, fmt.Sprint(link.To != nil, link.Missing))
	}
	want := "false false,false false,true false,true false,false true"
	if strings.Join(got, ",") != want || len(folder.Notes) != 2 {
		t.Errorf("got %v with %d notes, want %s", got, len(folder.Notes), want)
	}
}

func TestBudget(t *testing.T) {
	for _, c := range []struct {
		index                 string
		lines, units, cutLine int
	}{
		{"---\nk: v\n---\n\nab\n<!--\nfree\n-->\n\n記😀\n\n", 2, 6, 0},
		{"a\r\nb", 2, 4, 0},
		{"```\n<!-- counts -->\n```", 3, 23, 0},
		{strings.Repeat("x\n", 200), 200, 399, 0},
		{strings.Repeat("x\n", 201), 201, 401, 201},
		{"a\n" + strings.Repeat("é", 24_998), 2, 25_000, 0},
		{"a\n" + strings.Repeat("é", 24_999), 2, 25_001, 2},
	} {
		folder := load(t, ".", Options{}, map[string]string{IndexName: c.index})
		budget := folder.Budget()
		cutLine := 0
		if budget.Cut >= 0 {
			cutLine = folder.Index.Position(budget.Cut).Line
		}
		if budget.Lines != c.lines || budget.Units != c.units || cutLine != c.cutLine {
			t.Errorf("%.30q: %+v, cut at line %d", c.index, budget, cutLine)
		}
	}
}

func TestOnlyNotesWithNoEarlierEntryAreLost(t *testing.T) {
	lost := load(t, ".", Options{}, map[string]string{
		IndexName: "- [[a]]\n" + strings.Repeat("# h\n", 200) + "- [[a]]\n- [[hub]]\n", "a.md": "",
		"hub.md": "- [[b]]\n", "b.md": "",
	}).Budget().Lost
	if len(lost) != 2 || lost[0].Path != "hub.md" || lost[1].Path != "b.md" {
		t.Error(lost)
	}
}

func TestPositionOnLongLines(t *testing.T) {
	file := parsed("\ufeffa\n" + strings.Repeat("記", 1000) + "\nb")
	for offset, want := range map[int]Position{0: {1, 1}, 2 + 3*700: {2, 701}, len(file.Text): {3, 2}} {
		got := file.Position(offset)
		if got != want {
			t.Errorf("offset %d: got %v, want %v", offset, got, want)
		}
	}
}

func TestASecretIsMaskedWhereverItIsRepeated(t *testing.T) {
	value := "k8Rw" + "2mZq7Lx4"
	folder := load(t, ".", Options{}, map[string]string{
		"a.md": "password: " + value, "b.md": "---\nname: " + value + "\n---\n[[" + value + "]]",
	})
	for _, file := range folder.Files {
		if strings.Contains(file.Text+file.Name(), value) || !strings.Contains(file.Source(), value) {
			t.Errorf("%s: %q", file.Path, file.Text)
		}
	}
}

// checkSpans asserts that whatever the input, each span lies in the text and on character bounds.
func checkSpans(t *testing.T, source string) {
	folder := load(t, ".", Options{}, map[string]string{"a.md": source, "b c.md": "", IndexName: source})
	folder.Budget()
	for _, file := range folder.Files {
		if file.Err != nil && strings.Contains(file.Err.Error(), "parser fail") {
			t.Fatal(file.Err)
		}
		spans := append(file.MergeConflicts(), file.Comments...)
		for _, field := range file.Frontmatter.Fields {
			spans = append(spans, field.KeySpan, field.ValueSpan)
		}
		for _, fault := range file.Frontmatter.Faults {
			spans = append(spans, fault.Span)
		}
		for _, block := range file.Blocks {
			spans = append(spans, block.Span)
		}
		for _, link := range append(folder.Citations(file), file.Links...) {
			spans = append(spans, link.Span, link.TargetSpan)
			text := file.Slice(link.Span)
			if link.Form == Wikilink && (!strings.HasPrefix(text, "[[") || !strings.HasSuffix(text, "]]")) {
				t.Errorf("wikilink %q", text)
			}
		}
		for _, span := range spans {
			if span.Start > span.End || span.End > len(file.Text) || !utf8.ValidString(file.Slice(span)) {
				t.Errorf("span %v in %q", span, file.Text)
			}
		}
	}
}

func FuzzBudget(f *testing.F) {
	f.Add("---\r\na --- b\n<!-- c --> [[a]]\r\r<div>\n<!-- d -->\n\n <!--\n-->\n\n")
	f.Fuzz(func(t *testing.T, index string) {
		folder, err := Load(fstest.MapFS{"MEMORY.md": {Data: []byte(index)}, "a.md": {}}, ".", Options{})
		if err != nil {
			t.Fatal(err)
		}
		budget := folder.Budget()
		if budget.Units > len(index) || budget.Cut > len(index) || len(budget.Lost)+len(budget.Hidden) > 1 {
			t.Error(budget)
		}
	})
}

func FuzzMarkdown(f *testing.F) {
	for _, seed := range []string{
		"[[a]] ![[b c#d|e]] [[a\\|x]] [[1]](a.md)", "- [a](<b c.md>)\n\t[r]\n\n[r]: a.md",
		"| a |\n|-|\n| <!-- [[x]] --> `b c.md` |", "> <!--\n> x -->\n\nT\n=\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(checkSpans)
}

func FuzzFrontmatter(f *testing.F) {
	for _, seed := range []string{
		"name: a: b\nmetadata:\n  type: \"x\" y\n---\n", "d: |\n  ---\né: [a\n---",
		"k: &x v\nj: *x #1\n\ttype：é\n\nprose", "a: 'b\u2028c'\n  d: e\n---",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rest string) { checkSpans(t, "---\n"+rest) })
}
