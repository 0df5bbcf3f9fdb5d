package facts

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"mnemolint/lint/internal/document"
	"mnemolint/lint/memory"
)

// sample is a labelled note, or two of one fact that were spliced.
type sample struct {
	*reading
	owner, path   string
	many, spliced bool
	// wanted holds the lines at which both passes would cut, and allowed those at which either would.
	wanted, allowed []int
}

func readText(name, text string) *reading {
	return read(document.Read(memory.ReadFile(fstest.MapFS{name: {Data: []byte(text)}}, name)))
}

func rowsOf(t *testing.T, file string) [][]string {
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(content)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows
}

func readSamples(t *testing.T, root string) []*sample {
	var samples []*sample
	singles := map[string][]*sample{}
	for _, row := range rowsOf(t, path.Join(root, "labels.tsv")) {
		if row[1] != "one" && row[1] != "many" {
			continue
		}
		owner, _, _ := strings.Cut(row[0], "+")
		s := &sample{
			reading: read(document.Read(memory.ReadFile(os.DirFS(root), path.Join("folders", row[0])))),
			owner:   owner,
			path:    row[0],
			many:    row[1] == "many",
		}
		samples = append(samples, s)
		if !s.many {
			singles[owner] = append(singles[owner], s)
		}
	}
	for _, row := range rowsOf(t, path.Join(root, "cuts.tsv")) {
		i := slices.IndexFunc(samples, func(s *sample) bool { return s.path == row[0] })
		if i >= 0 {
			samples[i].wanted = numbers(row[1])
			samples[i].allowed = numbers(row[2])
		}
	}
	for _, s := range slices.Clone(samples) {
		// Build notes with two facts, by appending to each one-fact note the body of its owner's next note.
		own := singles[s.owner]
		if !s.many && len(own) > 1 {
			next := own[(slices.Index(own, s)+1)%len(own)].Note
			first := strings.TrimRight(s.Note.Text, "\n") + "\n\n"
			line := []int{strings.Count(first, "\n") + 1}
			samples = append(samples, &sample{
				reading: readText(s.Note.Path, first+strings.TrimLeft(next.Text[next.Frontmatter.End:], "\r\n")),
				owner:   s.owner, many: true, spliced: true, wanted: line, allowed: line,
			})
		}
	}
	slices.SortStableFunc(samples, func(a, b *sample) int { return cmp.Compare(a.owner, b.owner) })
	return samples
}

func numbers(list string) []int {
	var found []int
	for field := range strings.SplitSeq(list, ",") {
		n, err := strconv.Atoi(field)
		if err == nil {
			found = append(found, n)
		}
	}
	return found
}

func (s *sample) lineOf(passage int) int { return s.Note.Position(s.passages[passage].Start).Line }
