package dates

import (
	"strings"
	"testing"
	"time"
)

func TestRelative(t *testing.T) {
	for text, want := range map[string]string{
		"It broke yesterday.": "yesterday", "Due next\nweek, or tomorrow morning": "next\nweek|tomorrow morning",
		"fixed 3 days ago":      "3 days ago",
		"On a livré hier soir.": "hier soir", "la semaine dernière": "semaine dernière", "Après-demain": "Après-demain",
		"last night":        "last night",
		"set up months ago": "", "il dit « à demain »": "", "“see you tomorrow” is wrong": "",
		"today": "", "the next week": "", "Das steht hier.": "", "yesterday's rows": "", "next night": "",
		`say "tomorrow"`: "", "`yesterday`": "", "see yesterday.md": "", "logs/yesterday": "", "next-week": "",
		"run_tomorrow": "", "next. Week": "",
	} {
		var got []string
		for _, phrase := range Relative(text) {
			got = append(got, text[phrase.Start:phrase.End])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: %q", text, got)
		}
	}
}

func TestHasAbsolute(t *testing.T) {
	for text, want := range map[string]bool{
		"2031-03-05": true, "05/03/2031": true, "2031年3月": true, "March 5": true, "the 5th of March": true,
		"1er août":  true,
		"port 2031": false, "5 may fail": false, "v1.2.3": false, "": false,
	} {
		if HasAbsolute(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestMeaning(t *testing.T) {
	tuesday := time.Date(2026, 3, 31, 12, 0, 0, 0, time.UTC)
	for phrase, want := range map[string]string{
		"Yesterday": "on 2026-03-30", "tomorrow morning": "on the morning of 2026-04-01",
		"last Tuesday": "on 2026-03-24", "next week": "in the week of 2026-04-06",
		"last month": "in 2026-02", "3 days ago": "on 2026-03-28", "two weeks ago": "in the week of 2026-03-16",
		"few days ago": "", "next quarter": "in 2026-Q2",
		"hier soir": "le 2026-03-30 au soir", "semaine dernière": "semaine du 2026-03-23",
		"vendredi prochain": "le 2026-04-03", "this weekend": "on 2026-04-04",
	} {
		got := Meaning(phrase, tuesday)
		if got != want {
			t.Errorf("%q: got %q, want %q", phrase, got, want)
		}
	}
}
