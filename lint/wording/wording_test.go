package wording

import "testing"

func TestPlurals(t *testing.T) {
	for noun, want := range map[string]string{
		"key":       "2 keys",
		"day":       "2 days",
		"entry":     "2 entries",
		"near copy": "2 near copies",
		"fix":       "2 fixes",
		"dash":      "2 dashes",
	} {
		got := Count(2, noun)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
