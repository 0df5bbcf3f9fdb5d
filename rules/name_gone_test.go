package rules_test

import (
	"strings"
	"testing"
)

func TestHowANameMayBeCited(t *testing.T) {
	for body, want := range map[string]string{
		"Call `kilnHours(3)`.":                 "kilnHours",
		"See `cfg.KILN_HEAT` and `kiln_heat`.": "KILN_HEAT, kiln_heat",
		"Run `fire the big one --kiln-only`.":  "--kiln-only",
		"`Oven::KilnDoor` opens.":              "KilnDoor",

		"`kilnhours` and `Kilning` are plain words.": "",
		"kilnHours is in no code span.":              "",
		"```\nkilnHours()\n```":                      "",
		"`src/kiln_heat.go` and `kiln_heat.py`":      "",
		"`KILN_HEAT_*`":                              "",
		"It says `cannot open the kilnDoor`.":        "",
		"`TypeError: kilnHours undefined`":           "",
		"`git push --kiln-only`":                     "",
		"It was originally `kilnHours`.":             "",
		"`kilnHours` was renamed. Mind `kilnHours`.": "",
	} {
		var got []string
		for _, finding := range (tree{"a.md": note(body)}).check(t, "name-gone") {
			got = append(got, finding.File.Slice(finding.Span))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q cites %q, want %q", body, got, want)
		}
	}
}
