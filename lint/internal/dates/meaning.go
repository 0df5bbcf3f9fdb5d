package dates

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mnemolint/lint/internal/words"
)

// Meaning returns an absolute date, in words, for a relative date that was written on the given
// day. It returns "" if there is none.
func Meaning(phrase string, written time.Time) string {
	parts := strings.Fields(words.Fold(phrase))
	has := func(list string) bool {
		return slices.ContainsFunc(strings.Fields(list), func(word string) bool { return slices.Contains(parts, word) })
	}
	on := "on "
	week := "in the week of "
	in := "in "
	roles := lexicon[parts[0]]
	if roles&(hier|ce|frenchPeriod) != 0 || has("demain avant-hier apres-demain") {
		on = "le "
		week = "semaine du "
		in = "en "
	}
	steps := 0
	switch {
	case has("ago"):
		count, err := strconv.Atoi(parts[0])
		if err != nil {
			count = 1 + slices.Index(strings.Fields("one two three four five six seven eight nine ten"),
				strings.Replace(parts[0], "a", "one", 1))
		}
		steps = -count
		if count == 0 {
			return ""
		}
	case has("avant-hier"):
		steps = -2
	case has("apres-demain"):
		steps = 2
	case has("last yesterday hier dernier derniere"):
		steps = -1
	case has("next tomorrow demain prochain prochaine"):
		steps = 1
	}
	for i, names := range []string{
		"sunday dimanche", "monday lundi", "tuesday mardi", "wednesday mercredi", "thursday jeudi", "friday vendredi",
		"saturday samedi weekend week-end",
	} {
		if has(names) {
			for written = written.AddDate(0, 0, steps); written.Weekday() != time.Weekday(i); {
				written = written.AddDate(0, 0, cmp.Or(steps, 1))
			}
			return on + written.Format(time.DateOnly)
		}
	}
	firstOfMonth := written.AddDate(0, 0, 1-written.Day())
	switch {
	case has("week weeks semaine"):
		sinceMonday := (int(written.Weekday()) + 6) % 7
		return week + written.AddDate(0, 0, 7*steps-sinceMonday).Format(time.DateOnly)
	case has("month months mois"):
		return in + firstOfMonth.AddDate(0, steps, 0).Format("2006-01")
	case has("quarter trimestre"):
		then := firstOfMonth.AddDate(0, 3*steps, 0)
		return fmt.Sprintf("%s%d-Q%d", in, then.Year(), (then.Month()+2)/3)
	case has("year annee an"):
		return in + strconv.Itoa(written.Year()+steps)
	}
	day := on + written.AddDate(0, 0, steps).Format(time.DateOnly)
	last := parts[len(parts)-1]
	if has("morning afternoon evening night") {
		return "on the " + last + " of " + strings.TrimPrefix(day, on)
	}
	if has("soir matin") {
		return day + " au " + last
	}
	return day
}
