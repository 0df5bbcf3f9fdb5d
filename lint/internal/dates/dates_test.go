package dates

import (
	"strings"
	"testing"
)

func TestRelative(t *testing.T) {
	for text, want := range map[string]string{
		"It broke yesterday.": "yesterday", "Due next\nweek, or tomorrow morning": "next\nweek|tomorrow morning", "fixed 3 days ago": "3 days ago",
		"On a livré hier soir.": "hier soir", "la semaine dernière": "semaine dernière", "Après-demain": "Après-demain", "last night": "last night",
		"today": "", "the next week": "", "Das steht hier.": "", "yesterday's rows": "", "next night": "",
		`say "tomorrow"`: "", "`yesterday`": "", "see yesterday.md": "", "logs/yesterday": "", "next-week": "", "run_tomorrow": "", "next. Week": "",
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
		"2031-03-05": true, "05/03/2031": true, "2031年3月": true, "March 5": true, "the 5th of March": true, "1er août": true,
		"port 2031": false, "5 may fail": false, "v1.2.3": false, "": false,
	} {
		if HasAbsolute(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
