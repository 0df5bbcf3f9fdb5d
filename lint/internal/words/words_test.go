package words

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"the kiln's door-2": "the kiln s door 2", "Déjà vu…": "Déjà vu", "cafe\u0301 noir": "cafe\u0301 noir",
		"API密钥v2": "API 密钥 v2", "✔️ done": "done", "배포는 금요일": "배포는 금요일", " … ": "",
	} {
		var got []string
		for start, end := Next(text, 0); start < end; start, end = Next(text, end) {
			got = append(got, text[start:end])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: %q", text, got)
		}
	}
}

func TestTerms(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"The kilns are fired", "kiln firing", true}, {"FENÊTRE", "fenetre", true}, {"cafe\u0301", "café", true},
		{"сервера", "серверы", true}, {"的数据库", "数据库", true}, {"the of and", "", true},
		{"fuer drei Tage", "Tage", true}, {"서버에서 배포합니다", "서버는 배포", true}, {"그리고 있습니다", "", true},
		{norm.NFD.String("서버에서"), "서버", true},
		{"kiln", "kilt", false}, {"port 80", "port 81", false}, {"数据", "据数", false},
	} {
		if slices.Equal(Terms(c.a), Terms(c.b)) != c.same {
			t.Errorf("%q gives %v, %q gives %v", c.a, Terms(c.a), c.b, Terms(c.b))
		}
	}
	terms := Terms("v2 kiln")
	if !terms[0].IsFigure() || terms[1].IsFigure() {
		t.Error(terms)
	}
}

func TestSets(t *testing.T) {
	a := SetOf(nil, AppendTokens(nil, "kiln glaze clay kiln", 0))
	b := Union(Terms("clay wheel"), Terms("kiln"))
	if len(a) != 3 || !slices.IsSorted(a) || a.Shared(b) != 2 {
		t.Error(a, b)
	}
}
