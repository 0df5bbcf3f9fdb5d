package ranking

import (
	"strings"
	"testing"
	"testing/fstest"

	"mnemolint/lint/memory"
)

func rank(t *testing.T, query string, notes ...string) []Hit {
	files := fstest.MapFS{}
	for i, text := range notes {
		files[string(rune('a'+i))+".md"] = &fstest.MapFile{Data: []byte(text)}
	}
	folder, err := memory.Load(files, ".", memory.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Parse(query).Rank(folder, 5)
}

func TestTheSecondNoteIsBest(t *testing.T) {
	for query, notes := range map[string][]string{
		"kiln glaze": {"Kiln, kiln and kiln again.", "The glaze dries before the kiln is lit."},
		"glaze":      {"Mind the glaze.", "---\ndescription: Glaze\n---\nIt dries for two days on the shelf."},
		"generator":  {"A general rule.", "A generator rule."},
		"strasse":    {"Der Weg.", "Die Straße."},
		"ПЕЧЬ":       {"Полка.", "Печь топят по четвергам."},
		"배포":         {"검토는 월요일에 한다.", "배포는 목요일에 한다."},
		"ふりがな":       {"漢字を使う。", "名前にはふりがなを付ける。"},
		"effect":     {"Call useState.", "Call useEffect."},
	} {
		hits := rank(t, query, notes...)
		if len(hits) == 0 || hits[0].Note.Path != "b.md" {
			t.Errorf("%q finds %v", query, hits)
		}
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("é 窑 a1", "---\ndescription: e\u0301\n---\n窑火\r\nA1.")
	f.Fuzz(func(t *testing.T, query, note string) {
		for _, hit := range rank(t, query, note) {
			if !(hit.Score > 0) || strings.Contains(hit.Note.Slice(hit.Match), "\n") {
				t.Error(hit)
			}
		}
	})
}
